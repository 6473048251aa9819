# The report gives these times against a plain copy. Only the values are judged.
version: 1

cases:
  - id: cost/large-tensor
    title: A large tensor and one of a tenth its size are right, however long they take
    why: A binding that copies element by element gives right results, a thousand times too slowly.
    steps:
      - open: {model: add_one_26k.bin, as: small}
      - allocate: {on: small}
      - cost:
          - write: {on: small, input: 0, dtype: float32, shape: [26215], ramp: {}}
          - invoke: {on: small}
          - read: {on: small, output: 0}
            expect: {shape: [26215], ramp: {start: 1}}
      - open: add_one_large.bin
      - allocate
      - cost:
          - write: {input: 0, dtype: float32, shape: [262147], ramp: {}}
          - invoke
          - read: {output: 0}
            expect: {shape: [262147], ramp: {start: 1}}
