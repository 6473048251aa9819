# Arithmetic that the contract leaves open. These cases judge nothing: `compare` shows what moved.
version: 1

cases:
  - id: probes/cast
    title: What ${values} become as ${dtype}
    level: advisory
    why: C++ leaves a cast of a float that does not fit undefined.
    params:
      int32-overflow: {dtype: int32, values: [3e9, -3e9, .inf, 1.9]}
      int32-nan: {dtype: int32, values: [.nan, -1.9, 0.5, 2.5]}
      uint8-overflow: {dtype: uint8, values: [-1, 300, 255.9, 256]}
      uint8-nan: {dtype: uint8, values: [.nan, .inf, -.inf, 0]}
      int64-overflow: {dtype: int64, values: [1e19, -1e19, .inf, .nan]}
      float16-overflow: {dtype: float16, values: [65519, 65520, 1e-8, 2049]}
    routes: first
    steps:
      - attempt:
          - open: "to_${dtype}.bin"
          - allocate
          - write: {input: 0, dtype: float32, values: $values}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/special-value
    title: What ${operator} makes of ${value}
    level: advisory
    why: Fast kernels approximate, and differ on values at the edge of their range.
    params:
      sqrt-infinity: {operator: sqrt, value: .inf}
      sqrt-negative: {operator: sqrt, value: -1}
      tanh-nan: {operator: tanh, value: .nan}
      logistic-nan: {operator: logistic, value: .nan}
      exp-overflow: {operator: exp, value: 100}
      round-to-zero: {operator: round, value: -0.25}
      round-tie: {operator: round, value: 2.5}
    routes: first
    steps:
      - attempt:
          - open: "probe_${operator}_float32.bin"
          - allocate
          - write: {input: 0, dtype: float32, shape: [64], fill: $value}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/drift
    title: The last bits of ${model}
    level: advisory
    why: Each version may choose another approximation, or round at another step.
    params:
      sqrt: {model: probe_sqrt_float32.bin, dtype: float32, shape: [64], ramp: {start: 0.1, step: 0.37}}
      exp: {model: probe_exp_float32.bin, dtype: float32, shape: [64], ramp: &around-zero {start: -4, step: 0.127}}
      tanh: {model: probe_tanh_float32.bin, dtype: float32, shape: [64], ramp: *around-zero}
      logistic: {model: probe_logistic_float32.bin, dtype: float32, shape: [64], ramp: *around-zero}
      softmax: {model: probe_softmax.bin, dtype: float32, shape: [1, 64], ramp: *around-zero}
      mean-int8: {model: probe_mean_int8.bin, dtype: int8, shape: [1, 2, 2, 16], ramp: {start: -90, step: 7, period: 27}}
      dense-int8: {model: probe_dense_int8.bin, dtype: int8, shape: [1, 16], ramp: {start: -8}}
    routes: first
    steps: &observe-ramp
      - attempt:
          - open: $model
          - allocate
          - write: {input: 0, dtype: $dtype, shape: $shape, ramp: $ramp}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/quantize
    title: How QUANTIZE treats ${what}
    level: advisory
    why: Kernels round ties in different ways, and some overflow before they clamp.
    params:
      ties: {what: ties, ramp: {start: -47.5}}
      overflow: {what: values past int32, ramp: {start: 3e9, step: -6e9, period: 2}}
    routes: first
    steps:
      - attempt:
          - open: probe_quantize.bin
          - allocate
          - write: {input: 0, dtype: float32, shape: [96], ramp: $ramp}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/binary
    title: What ${model} makes of ${first} and ${second}
    level: advisory
    why: The schema says nothing of ties, overflow, subnormal numbers or division by zero.
    params:
      add-ties: {model: probe_add_int8.bin, dtype: int8, first: [-1, -3, -5, 1], second: [0, 0, 0, 0]}
      mul-ties: {model: probe_mul_int8.bin, dtype: int8, first: [1, 3, 5, -1], second: [1, 1, 1, 1]}
      float-overflow: {model: subtract.bin, dtype: float32, first: [.inf, 3e38, -3e38, .inf], second: [1, -3e38, 3e38, .inf]}
      subnormals: {model: subtract.bin, dtype: float32, first: [1e-40, 0, 1.5e-38, -0.0], second: [-1e-40, 1e-45, 1.4e-38, 0]}
      divide-by-zero: {model: probe_div_int32.bin, dtype: int32, first: [7, -7], second: [0, 2]}
      divide-overflow: {model: probe_div_int32.bin, dtype: int32, first: [-2147483648, -7], second: [-1, 2]}
      add-float16: {model: probe_add_float16.bin, dtype: float16, first: [1, 2048, 65504, 0.1], second: [2, 1, 65504, 0.2]}
    routes: first
    steps:
      - attempt:
          - open: $model
          - allocate
          - write: {input: 0, dtype: $dtype, values: $first}
          - write: {input: 1, dtype: $dtype, values: $second}
          - invoke
          - read: {output: 0}
            expect: observe

  - id: probes/support
    title: Whether ${model} runs on ${dtype}, and what it gives
    level: advisory
    why: Runtimes and bindings gain element types, and pairs of an operator and a type.
    params:
      split-int64: {model: probe_split_int64.bin, dtype: int64, shape: [4], ramp: {start: 1}}
      sqrt-int8: {model: probe_sqrt_int8.bin, dtype: int8, shape: [64], ramp: {step: 2}}
      sqrt-float16: {model: probe_sqrt_float16.bin, dtype: float16, shape: [64], ramp: {step: 0.25}}
      exp-float16: {model: probe_exp_float16.bin, dtype: float16, shape: [64], ramp: &halves {start: -4, step: 0.125}}
      tanh-float16: {model: probe_tanh_float16.bin, dtype: float16, shape: [64], ramp: *halves}
      logistic-float16: {model: probe_logistic_float16.bin, dtype: float16, shape: [64], ramp: *halves}
      round-float16: {model: probe_round_float16.bin, dtype: float16, shape: [64], ramp: *halves}
      uint16: {model: from_uint16.bin, dtype: uint16, shape: [4], ramp: {step: 20000}}
      bfloat16: {model: from_bfloat16.bin, dtype: bfloat16, shape: [4], ramp: {start: 0.5}}
      float8: {model: copy_float8e4m3fn.bin, dtype: float8e4m3fn, shape: [4], ramp: {start: 0.5}}
      int4: {model: from_int4.bin, dtype: int8, shape: [5], ramp: {start: -2}}
      uint4: {model: from_uint4.bin, dtype: uint8, shape: [5], ramp: {step: 3}}
    routes: first
    steps: *observe-ramp
