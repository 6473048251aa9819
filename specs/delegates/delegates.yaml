# The probe delegate takes the whole of add_one.bin, and computes x * times + add in its place: by
# default x + 100. So each result tells which delegate ran, if any, and with which options.
version: 1

fragments:
  - &fed
    - allocate
    - write: {input: 0, dtype: float32, shape: [4], fill: 2}
  - &fed-other
    - allocate: {on: other}
    - write: {on: other, input: 0, dtype: float32, shape: [4], fill: 3}
  - &gives-102
    - *fed
    - invoke
    - read: {output: 0}
      expect: {shape: [4], fill: 102}
  - &other-gives-103
    - *fed-other
    - invoke: {on: other}
    - read: {on: other, output: 0}
      expect: {shape: [4], fill: 103}

cases:
  - id: delegates/applied
    title: A delegate runs the model that is opened from ${source}
    why: "c_api.h: TfLiteInterpreterOptionsAddDelegate adds a delegate to be applied at creation."
    params:
      path: {source: path}
      bytes: {source: bytes}
    routes: first
    steps:
      - open: {model: add_one.bin, from: $source, probe: {}}
      - *gives-102

  - id: delegates/with-threads
    title: A delegate is kept when threads are asked for too
    why: One option must not replace another.
    routes: first
    steps:
      - open: {model: add_one.bin, threads: 2, probe: {}}
      - *gives-102

  - id: delegates/with-kernels
    title: A delegate comes first with XNNPACK ${xnnpack}
    why: The runtime's own kernels get only what the caller's delegate leaves.
    params:
      builtin: {xnnpack: false}
      xnnpack: {xnnpack: true}
    routes: first
    steps:
      - open: {model: add_one.bin, xnnpack: $xnnpack, probe: {}}
      - *gives-102

  - id: delegates/after-resize
    title: A delegate still runs the model after a resize
    why: A binding that builds its interpreter anew must apply the delegate again.
    routes: first
    steps:
      - open: {model: add_one.bin, probe: {}}
      - *gives-102
      - resize: {input: 0, shape: [6]}
      - allocate
      - write: {input: 0, dtype: float32, shape: [6], fill: 4}
      - invoke
      - read: {output: 0}
        expect: {shape: [6], fill: 104}

  - id: delegates/options
    title: The delegate gets its options as they were given
    why: "external_delegate_interface.h: the plug-in gets each key with its value, as C strings."
    params:
      one: {options: {add: "5"}, result: 7}
      several: {options: {times: "3", add: "5"}, result: 11}
      empty-value: {options: {add-length: ""}, result: 2}
      separators: {options: {add-length: "a=b;c,d: e "}, result: 13}
      utf-8: {options: {add-length: "é€"}, result: 7}
    routes: first
    steps:
      - open: {model: add_one.bin, probe: $options}
      - *fed
      - invoke
      - read: {output: 0}
        expect: {shape: [4], fill: $result}

  - id: delegates/own-options
    title: Two delegates from one library keep their own options
    why: Each call of the plug-in makes a new delegate.
    routes: first
    steps:
      - open: {model: add_one.bin, as: other, probe: {}}
      - open: {model: add_one.bin, probe: {add: "5"}}
      - *fed
      - invoke
      - read: {output: 0}
        expect: {shape: [4], fill: 7}
      - *other-gives-103

  - id: delegates/not-inherited
    title: An interpreter without a delegate does not get an earlier one's
    why: Options belong to one interpreter.
    routes: first
    steps:
      - open: {model: add_one.bin, as: other, probe: {}}
      - open: {model: add_one.bin, delegate: false}
      - *fed
      - invoke
      - read: {output: 0}
        expect: {shape: [4], fill: 3}
      - *other-gives-103

  - id: delegates/failure
    title: A delegate's failure to ${stage} is reported
    why: An app that silently runs on the CPU is slow, and nobody knows why.
    params:
      create: {stage: create}
      prepare: {stage: prepare}
    routes: first
    steps:
      - attempt:
          - open: {model: add_one.bin, probe: {fail: $stage}}
          - *fed
          - invoke
        expect: refused
      - open: {model: add_one.bin, probe: {}}
      - *gives-102

  - id: delegates/failed-invoke
    title: A delegate's failure to invoke is reported, each time
    why: "c_api.h: TfLiteInterpreterInvoke returns the status of the delegate's kernel."
    routes: first
    steps:
      - open: {model: add_one.bin, probe: {fail: invoke}}
      - *fed
      - invoke:
        expect: refused
      - invoke:
        expect: refused

  - id: delegates/message
    title: The plug-in's own reason for failing reaches the caller
    level: advisory
    why: Only the plug-in knows that its device is missing.
    routes: first
    steps:
      - open: {model: add_one.bin, probe: {fail: create}}
        expect: {refused: true, mentions: [device is missing]}

  - id: delegates/released
    title: An interpreter keeps its delegate alive when the caller lets go of the ${what}
    level: safe
    why: "c_api.h: a delegate must stay valid for as long as the interpreter that uses it."
    params:
      delegate: {what: delegate}
      list: {what: delegate-list}
    routes: first
    steps:
      - open: {model: add_one.bin, probe: {}}
      - release: {what: $what}
      - collect
      - *gives-102
      - dispose
      - collect

  - id: delegates/shared
    title: A delegate that two interpreters share outlives the first of them
    level: safe
    why: "c_api.h: a delegate must stay valid for as long as any interpreter that uses it."
    routes: first
    steps:
      - open: {model: add_one.bin, probe: {}}
      - open: {model: add_one.bin, as: other, probe: {}, share_delegate: main}
      - *gives-102
      - dispose
      - collect
      - *other-gives-103
      - dispose: {on: other}
      - collect

  - id: delegates/destroyed
    title: A delegate is destroyed with the last thing that uses it
    level: safe
    why: It may hold a device. With add-alive, the probe adds how many of its kind there are.
    routes: first
    steps:
      - open: {model: add_one.bin, as: other, probe: {add-alive: "1"}}
      - dispose: {on: other}
      - attempt:
          - open: {model: add_one.bin, as: other, probe: {add-alive: "1", fail: prepare}}
          - dispose: {on: other}
      - open: {model: add_one.bin, as: other, probe: {}}
      - collect
      - open: {model: add_one.bin, probe: {add-alive: "1", add: "99"}}
      - *gives-102
