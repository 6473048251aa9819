version: 1

cases:
  - id: loading/deployed
    title: A model opens by ${what}
    why: "c_api.h: a model is read from whatever file the system finds at its path. Model caches, container volumes and app bundles give each of these paths."
    params:
      link: {through: link, what: a symbolic link}
      link-chain: {through: link-chain, what: a link to a link}
      hard-link: {through: hard-link, what: a hard link}
      linked-folder: {through: linked-folder, what: a path through a linked folder}
      link-then-parent: {through: link-then-parent, what: a path with .. after a link}
      readonly: {through: readonly, what: the path of a read-only file}
      long-path: {through: long-path, what: a long path}
      relative: {through: relative, what: a relative path}
    routes: first
    steps:
      - open: {model: lookup.bin, from: path, through: $through}
      - allocate
      - write: {input: 0, dtype: int32, values: [7, 0, 3, 1]}
      - invoke
      - read: {output: 0}
        expect: {values: [7.5, 0.5, 3.5, 1.5]}
