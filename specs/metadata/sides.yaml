version: 1

cases:
  - id: metadata/find-input-among-outputs
    title: A look-up of an input among the outputs is refused
    level: safe
    why: No tensor on that side has this name, so any position would be another tensor's.
    routes: first
    steps:
      - [open: dense.bin, allocate]
      - find: {input: pixels}
        expect: {position: 0}
      - find: {output: pixels}
        expect: refused
