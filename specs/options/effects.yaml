# Each option is seen by what only it causes. Where a runtime cannot show that, a case is unsupported.
version: 1

fragments:
  - &work
    - allocate
    - write: {input: 0, dtype: float32, shape: [1, 32, 32, 8], fill: 2}
    - invoke
  - &clamps "kernel_util.h: the builtin and reference kernels clamp a float sum to the largest finite number. XNNPACK lets it overflow."
  - &overflow
    - allocate
    - write: {input: 0, dtype: float32, values: [3e38, -3e38, 1, 2]}
    - write: {input: 1, dtype: float32, values: [-3e38, 3e38, 1, 1]}
    - invoke
  - &clamped
    - *overflow
    - read: {output: 0}
      expect: {values: [3.4028234663852886e38, -3.4028234663852886e38, 0, 1]}
  - &infinite
    - *overflow
    - read: {output: 0}
      expect: {values: [.inf, -.inf, 0, 1]}

cases:
  - id: options/threads-start
    title: ${count} threads start when they are asked for, and then none for a count of one, ${how}
    why: "c_api.h: TfLiteInterpreterOptionsSetNumThreads sets the number of threads for the interpreter. XNNPACK has a count of its own."
    params:
      alone:
        how: with no other option
        count: 2
        several: {model: divisible.bin, threads: 2}
        one: {model: divisible.bin, threads: 1}
      xnnpack:
        how: with XNNPACK
        # Only XNNPACK starts them all, whatever the work and the processor's caches.
        count: 3
        several: {model: divisible.bin, threads: 3, xnnpack: true}
        one: {model: divisible.bin, threads: 1, xnnpack: true}
      builtin:
        how: with the builtin kernels
        count: 2
        several: {model: divisible.bin, threads: 2, xnnpack: false}
        one: {model: divisible.bin, threads: 1, xnnpack: false}
    routes: first
    steps:
      - threads: {count: $count, steps: [open: $several, *work]}
      - threads: {count: 1, steps: [open: $one, *work]}

  - id: options/threads-start-by-source
    title: Two threads start for a model from ${source}
    why: Each way to open a model has to pass its options on.
    params:
      path: {source: path}
      bytes: {source: bytes}
    routes: first
    steps:
      - threads: {count: 2, steps: [open: {model: divisible.bin, from: $source, threads: 2}, *work]}

  - id: options/builtin-runs
    title: The builtin kernels run when they are asked for, ${how}
    why: *clamps
    effect: true
    params:
      alone: {how: with no other option, opening: {model: subtract.bin, xnnpack: false}}
      threads: {how: on two threads, opening: {model: subtract.bin, xnnpack: false, threads: 2}}
      path: {how: for a model from a path, opening: {model: subtract.bin, xnnpack: false, from: path}}
      bytes: {how: for a model from bytes, opening: {model: subtract.bin, xnnpack: false, from: bytes}}
    routes: first
    steps: [open: $opening, *clamped]

  - id: options/xnnpack-runs
    title: XNNPACK runs when it is asked for, ${how}
    why: *clamps
    effect: true
    params:
      alone: {how: with no other option, opening: {model: subtract.bin, xnnpack: true}}
      threads: {how: on two threads, opening: {model: subtract.bin, xnnpack: true, threads: 2}}
      path: {how: for a model from a path, opening: {model: subtract.bin, xnnpack: true, from: path}}
      bytes: {how: for a model from bytes, opening: {model: subtract.bin, xnnpack: true, from: bytes}}
    routes: first
    steps: [open: $opening, *infinite]

  - id: options/kernels-by-turns
    title: Each interpreter gets the kernels that were asked for it, and keeps them through a resize
    why: *clamps
    effect: true
    routes: first
    steps:
      - [open: {model: subtract.bin, xnnpack: true}, *infinite, dispose]
      - [open: {model: subtract.bin, xnnpack: false}, *clamped]
      - [resize: {input: 0, shape: [1]}, resize: {input: 1, shape: [1]}, allocate]
      - [resize: {input: 0, shape: [4]}, resize: {input: 1, shape: [4]}, *clamped, dispose]
      - [open: {model: subtract.bin, xnnpack: true}, *infinite]
      - [resize: {input: 0, shape: [1]}, resize: {input: 1, shape: [1]}, allocate]
      - [resize: {input: 0, shape: [4]}, resize: {input: 1, shape: [4]}, *infinite]

  - id: options/reference-runs
    title: The reference kernels run when they are asked for
    why: "quantize.h: the reference kernel rounds a tie away from zero. XNNPACK, and most vector kernels, round it to the even number."
    effect: true
    routes: first
    steps:
      - [open: {model: subtract.bin, kernels: reference}, *clamped, dispose]
      - [open: {model: probe_quantize.bin, kernels: reference}, allocate]
      - write: {input: 0, dtype: float32, shape: [96], ramp: {start: 0.5}}
      - invoke
      - read: {output: 0}
        expect: {shape: [96], ramp: {start: 1}}
