version: 1

cases:
  - id: metadata/find-input-among-outputs
    title: A look-up of an input among the outputs is refused
    level: safe
    why: Any position that it gave would be that of another tensor.
    routes: first
    steps:
      - [open: dense.bin, allocate]
      - find: {input: pixels}
        expect: {position: 0}
      - find: {output: pixels}
        expect: refused
