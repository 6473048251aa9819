# Written by `python -m testdata.build`: edit testdata/capacity.py, not this file.
version: 1

fragments:
  - &f {dtype: float32, shape: [1]}
  - &model {model: add_one_single.bin, from: bytes}
  - &one {x: {<<: *f, fill: 1}}

cases:
  - id: capacity/inputs
    title: Each of 300 inputs reaches its own position
    why: "schema.fbs: a subgraph may list any number of inputs."
    routes: first
    steps:
      - [open: many_inputs.bin, allocate]
      - write: {<<: *f, input: 0, fill: 0}
      - write: {<<: *f, input: 1, fill: 1}
      - write: {<<: *f, input: 2, fill: 2}
      - write: {<<: *f, input: 3, fill: 3}
      - write: {<<: *f, input: 4, fill: 4}
      - write: {<<: *f, input: 5, fill: 5}
      - write: {<<: *f, input: 6, fill: 6}
      - write: {<<: *f, input: 7, fill: 7}
      - write: {<<: *f, input: 8, fill: 8}
      - write: {<<: *f, input: 9, fill: 9}
      - write: {<<: *f, input: 10, fill: 10}
      - write: {<<: *f, input: 11, fill: 11}
      - write: {<<: *f, input: 12, fill: 12}
      - write: {<<: *f, input: 13, fill: 13}
      - write: {<<: *f, input: 14, fill: 14}
      - write: {<<: *f, input: 15, fill: 15}
      - write: {<<: *f, input: 16, fill: 16}
      - write: {<<: *f, input: 17, fill: 17}
      - write: {<<: *f, input: 18, fill: 18}
      - write: {<<: *f, input: 19, fill: 19}
      - write: {<<: *f, input: 20, fill: 20}
      - write: {<<: *f, input: 21, fill: 21}
      - write: {<<: *f, input: 22, fill: 22}
      - write: {<<: *f, input: 23, fill: 23}
      - write: {<<: *f, input: 24, fill: 24}
      - write: {<<: *f, input: 25, fill: 25}
      - write: {<<: *f, input: 26, fill: 26}
      - write: {<<: *f, input: 27, fill: 27}
      - write: {<<: *f, input: 28, fill: 28}
      - write: {<<: *f, input: 29, fill: 29}
      - write: {<<: *f, input: 30, fill: 30}
      - write: {<<: *f, input: 31, fill: 31}
      - write: {<<: *f, input: 32, fill: 32}
      - write: {<<: *f, input: 33, fill: 33}
      - write: {<<: *f, input: 34, fill: 34}
      - write: {<<: *f, input: 35, fill: 35}
      - write: {<<: *f, input: 36, fill: 36}
      - write: {<<: *f, input: 37, fill: 37}
      - write: {<<: *f, input: 38, fill: 38}
      - write: {<<: *f, input: 39, fill: 39}
      - write: {<<: *f, input: 40, fill: 40}
      - write: {<<: *f, input: 41, fill: 41}
      - write: {<<: *f, input: 42, fill: 42}
      - write: {<<: *f, input: 43, fill: 43}
      - write: {<<: *f, input: 44, fill: 44}
      - write: {<<: *f, input: 45, fill: 45}
      - write: {<<: *f, input: 46, fill: 46}
      - write: {<<: *f, input: 47, fill: 47}
      - write: {<<: *f, input: 48, fill: 48}
      - write: {<<: *f, input: 49, fill: 49}
      - write: {<<: *f, input: 50, fill: 50}
      - write: {<<: *f, input: 51, fill: 51}
      - write: {<<: *f, input: 52, fill: 52}
      - write: {<<: *f, input: 53, fill: 53}
      - write: {<<: *f, input: 54, fill: 54}
      - write: {<<: *f, input: 55, fill: 55}
      - write: {<<: *f, input: 56, fill: 56}
      - write: {<<: *f, input: 57, fill: 57}
      - write: {<<: *f, input: 58, fill: 58}
      - write: {<<: *f, input: 59, fill: 59}
      - write: {<<: *f, input: 60, fill: 60}
      - write: {<<: *f, input: 61, fill: 61}
      - write: {<<: *f, input: 62, fill: 62}
      - write: {<<: *f, input: 63, fill: 63}
      - write: {<<: *f, input: 64, fill: 64}
      - write: {<<: *f, input: 65, fill: 65}
      - write: {<<: *f, input: 66, fill: 66}
      - write: {<<: *f, input: 67, fill: 67}
      - write: {<<: *f, input: 68, fill: 68}
      - write: {<<: *f, input: 69, fill: 69}
      - write: {<<: *f, input: 70, fill: 70}
      - write: {<<: *f, input: 71, fill: 71}
      - write: {<<: *f, input: 72, fill: 72}
      - write: {<<: *f, input: 73, fill: 73}
      - write: {<<: *f, input: 74, fill: 74}
      - write: {<<: *f, input: 75, fill: 75}
      - write: {<<: *f, input: 76, fill: 76}
      - write: {<<: *f, input: 77, fill: 77}
      - write: {<<: *f, input: 78, fill: 78}
      - write: {<<: *f, input: 79, fill: 79}
      - write: {<<: *f, input: 80, fill: 80}
      - write: {<<: *f, input: 81, fill: 81}
      - write: {<<: *f, input: 82, fill: 82}
      - write: {<<: *f, input: 83, fill: 83}
      - write: {<<: *f, input: 84, fill: 84}
      - write: {<<: *f, input: 85, fill: 85}
      - write: {<<: *f, input: 86, fill: 86}
      - write: {<<: *f, input: 87, fill: 87}
      - write: {<<: *f, input: 88, fill: 88}
      - write: {<<: *f, input: 89, fill: 89}
      - write: {<<: *f, input: 90, fill: 90}
      - write: {<<: *f, input: 91, fill: 91}
      - write: {<<: *f, input: 92, fill: 92}
      - write: {<<: *f, input: 93, fill: 93}
      - write: {<<: *f, input: 94, fill: 94}
      - write: {<<: *f, input: 95, fill: 95}
      - write: {<<: *f, input: 96, fill: 96}
      - write: {<<: *f, input: 97, fill: 97}
      - write: {<<: *f, input: 98, fill: 98}
      - write: {<<: *f, input: 99, fill: 99}
      - write: {<<: *f, input: 100, fill: 100}
      - write: {<<: *f, input: 101, fill: 101}
      - write: {<<: *f, input: 102, fill: 102}
      - write: {<<: *f, input: 103, fill: 103}
      - write: {<<: *f, input: 104, fill: 104}
      - write: {<<: *f, input: 105, fill: 105}
      - write: {<<: *f, input: 106, fill: 106}
      - write: {<<: *f, input: 107, fill: 107}
      - write: {<<: *f, input: 108, fill: 108}
      - write: {<<: *f, input: 109, fill: 109}
      - write: {<<: *f, input: 110, fill: 110}
      - write: {<<: *f, input: 111, fill: 111}
      - write: {<<: *f, input: 112, fill: 112}
      - write: {<<: *f, input: 113, fill: 113}
      - write: {<<: *f, input: 114, fill: 114}
      - write: {<<: *f, input: 115, fill: 115}
      - write: {<<: *f, input: 116, fill: 116}
      - write: {<<: *f, input: 117, fill: 117}
      - write: {<<: *f, input: 118, fill: 118}
      - write: {<<: *f, input: 119, fill: 119}
      - write: {<<: *f, input: 120, fill: 120}
      - write: {<<: *f, input: 121, fill: 121}
      - write: {<<: *f, input: 122, fill: 122}
      - write: {<<: *f, input: 123, fill: 123}
      - write: {<<: *f, input: 124, fill: 124}
      - write: {<<: *f, input: 125, fill: 125}
      - write: {<<: *f, input: 126, fill: 126}
      - write: {<<: *f, input: 127, fill: 127}
      - write: {<<: *f, input: 128, fill: 128}
      - write: {<<: *f, input: 129, fill: 129}
      - write: {<<: *f, input: 130, fill: 130}
      - write: {<<: *f, input: 131, fill: 131}
      - write: {<<: *f, input: 132, fill: 132}
      - write: {<<: *f, input: 133, fill: 133}
      - write: {<<: *f, input: 134, fill: 134}
      - write: {<<: *f, input: 135, fill: 135}
      - write: {<<: *f, input: 136, fill: 136}
      - write: {<<: *f, input: 137, fill: 137}
      - write: {<<: *f, input: 138, fill: 138}
      - write: {<<: *f, input: 139, fill: 139}
      - write: {<<: *f, input: 140, fill: 140}
      - write: {<<: *f, input: 141, fill: 141}
      - write: {<<: *f, input: 142, fill: 142}
      - write: {<<: *f, input: 143, fill: 143}
      - write: {<<: *f, input: 144, fill: 144}
      - write: {<<: *f, input: 145, fill: 145}
      - write: {<<: *f, input: 146, fill: 146}
      - write: {<<: *f, input: 147, fill: 147}
      - write: {<<: *f, input: 148, fill: 148}
      - write: {<<: *f, input: 149, fill: 149}
      - write: {<<: *f, input: 150, fill: 150}
      - write: {<<: *f, input: 151, fill: 151}
      - write: {<<: *f, input: 152, fill: 152}
      - write: {<<: *f, input: 153, fill: 153}
      - write: {<<: *f, input: 154, fill: 154}
      - write: {<<: *f, input: 155, fill: 155}
      - write: {<<: *f, input: 156, fill: 156}
      - write: {<<: *f, input: 157, fill: 157}
      - write: {<<: *f, input: 158, fill: 158}
      - write: {<<: *f, input: 159, fill: 159}
      - write: {<<: *f, input: 160, fill: 160}
      - write: {<<: *f, input: 161, fill: 161}
      - write: {<<: *f, input: 162, fill: 162}
      - write: {<<: *f, input: 163, fill: 163}
      - write: {<<: *f, input: 164, fill: 164}
      - write: {<<: *f, input: 165, fill: 165}
      - write: {<<: *f, input: 166, fill: 166}
      - write: {<<: *f, input: 167, fill: 167}
      - write: {<<: *f, input: 168, fill: 168}
      - write: {<<: *f, input: 169, fill: 169}
      - write: {<<: *f, input: 170, fill: 170}
      - write: {<<: *f, input: 171, fill: 171}
      - write: {<<: *f, input: 172, fill: 172}
      - write: {<<: *f, input: 173, fill: 173}
      - write: {<<: *f, input: 174, fill: 174}
      - write: {<<: *f, input: 175, fill: 175}
      - write: {<<: *f, input: 176, fill: 176}
      - write: {<<: *f, input: 177, fill: 177}
      - write: {<<: *f, input: 178, fill: 178}
      - write: {<<: *f, input: 179, fill: 179}
      - write: {<<: *f, input: 180, fill: 180}
      - write: {<<: *f, input: 181, fill: 181}
      - write: {<<: *f, input: 182, fill: 182}
      - write: {<<: *f, input: 183, fill: 183}
      - write: {<<: *f, input: 184, fill: 184}
      - write: {<<: *f, input: 185, fill: 185}
      - write: {<<: *f, input: 186, fill: 186}
      - write: {<<: *f, input: 187, fill: 187}
      - write: {<<: *f, input: 188, fill: 188}
      - write: {<<: *f, input: 189, fill: 189}
      - write: {<<: *f, input: 190, fill: 190}
      - write: {<<: *f, input: 191, fill: 191}
      - write: {<<: *f, input: 192, fill: 192}
      - write: {<<: *f, input: 193, fill: 193}
      - write: {<<: *f, input: 194, fill: 194}
      - write: {<<: *f, input: 195, fill: 195}
      - write: {<<: *f, input: 196, fill: 196}
      - write: {<<: *f, input: 197, fill: 197}
      - write: {<<: *f, input: 198, fill: 198}
      - write: {<<: *f, input: 199, fill: 199}
      - write: {<<: *f, input: 200, fill: 200}
      - write: {<<: *f, input: 201, fill: 201}
      - write: {<<: *f, input: 202, fill: 202}
      - write: {<<: *f, input: 203, fill: 203}
      - write: {<<: *f, input: 204, fill: 204}
      - write: {<<: *f, input: 205, fill: 205}
      - write: {<<: *f, input: 206, fill: 206}
      - write: {<<: *f, input: 207, fill: 207}
      - write: {<<: *f, input: 208, fill: 208}
      - write: {<<: *f, input: 209, fill: 209}
      - write: {<<: *f, input: 210, fill: 210}
      - write: {<<: *f, input: 211, fill: 211}
      - write: {<<: *f, input: 212, fill: 212}
      - write: {<<: *f, input: 213, fill: 213}
      - write: {<<: *f, input: 214, fill: 214}
      - write: {<<: *f, input: 215, fill: 215}
      - write: {<<: *f, input: 216, fill: 216}
      - write: {<<: *f, input: 217, fill: 217}
      - write: {<<: *f, input: 218, fill: 218}
      - write: {<<: *f, input: 219, fill: 219}
      - write: {<<: *f, input: 220, fill: 220}
      - write: {<<: *f, input: 221, fill: 221}
      - write: {<<: *f, input: 222, fill: 222}
      - write: {<<: *f, input: 223, fill: 223}
      - write: {<<: *f, input: 224, fill: 224}
      - write: {<<: *f, input: 225, fill: 225}
      - write: {<<: *f, input: 226, fill: 226}
      - write: {<<: *f, input: 227, fill: 227}
      - write: {<<: *f, input: 228, fill: 228}
      - write: {<<: *f, input: 229, fill: 229}
      - write: {<<: *f, input: 230, fill: 230}
      - write: {<<: *f, input: 231, fill: 231}
      - write: {<<: *f, input: 232, fill: 232}
      - write: {<<: *f, input: 233, fill: 233}
      - write: {<<: *f, input: 234, fill: 234}
      - write: {<<: *f, input: 235, fill: 235}
      - write: {<<: *f, input: 236, fill: 236}
      - write: {<<: *f, input: 237, fill: 237}
      - write: {<<: *f, input: 238, fill: 238}
      - write: {<<: *f, input: 239, fill: 239}
      - write: {<<: *f, input: 240, fill: 240}
      - write: {<<: *f, input: 241, fill: 241}
      - write: {<<: *f, input: 242, fill: 242}
      - write: {<<: *f, input: 243, fill: 243}
      - write: {<<: *f, input: 244, fill: 244}
      - write: {<<: *f, input: 245, fill: 245}
      - write: {<<: *f, input: 246, fill: 246}
      - write: {<<: *f, input: 247, fill: 247}
      - write: {<<: *f, input: 248, fill: 248}
      - write: {<<: *f, input: 249, fill: 249}
      - write: {<<: *f, input: 250, fill: 250}
      - write: {<<: *f, input: 251, fill: 251}
      - write: {<<: *f, input: 252, fill: 252}
      - write: {<<: *f, input: 253, fill: 253}
      - write: {<<: *f, input: 254, fill: 254}
      - write: {<<: *f, input: 255, fill: 255}
      - write: {<<: *f, input: 256, fill: 256}
      - write: {<<: *f, input: 257, fill: 257}
      - write: {<<: *f, input: 258, fill: 258}
      - write: {<<: *f, input: 259, fill: 259}
      - write: {<<: *f, input: 260, fill: 260}
      - write: {<<: *f, input: 261, fill: 261}
      - write: {<<: *f, input: 262, fill: 262}
      - write: {<<: *f, input: 263, fill: 263}
      - write: {<<: *f, input: 264, fill: 264}
      - write: {<<: *f, input: 265, fill: 265}
      - write: {<<: *f, input: 266, fill: 266}
      - write: {<<: *f, input: 267, fill: 267}
      - write: {<<: *f, input: 268, fill: 268}
      - write: {<<: *f, input: 269, fill: 269}
      - write: {<<: *f, input: 270, fill: 270}
      - write: {<<: *f, input: 271, fill: 271}
      - write: {<<: *f, input: 272, fill: 272}
      - write: {<<: *f, input: 273, fill: 273}
      - write: {<<: *f, input: 274, fill: 274}
      - write: {<<: *f, input: 275, fill: 275}
      - write: {<<: *f, input: 276, fill: 276}
      - write: {<<: *f, input: 277, fill: 277}
      - write: {<<: *f, input: 278, fill: 278}
      - write: {<<: *f, input: 279, fill: 279}
      - write: {<<: *f, input: 280, fill: 280}
      - write: {<<: *f, input: 281, fill: 281}
      - write: {<<: *f, input: 282, fill: 282}
      - write: {<<: *f, input: 283, fill: 283}
      - write: {<<: *f, input: 284, fill: 284}
      - write: {<<: *f, input: 285, fill: 285}
      - write: {<<: *f, input: 286, fill: 286}
      - write: {<<: *f, input: 287, fill: 287}
      - write: {<<: *f, input: 288, fill: 288}
      - write: {<<: *f, input: 289, fill: 289}
      - write: {<<: *f, input: 290, fill: 290}
      - write: {<<: *f, input: 291, fill: 291}
      - write: {<<: *f, input: 292, fill: 292}
      - write: {<<: *f, input: 293, fill: 293}
      - write: {<<: *f, input: 294, fill: 294}
      - write: {<<: *f, input: 295, fill: 295}
      - write: {<<: *f, input: 296, fill: 296}
      - write: {<<: *f, input: 297, fill: 297}
      - write: {<<: *f, input: 298, fill: 298}
      - write: {<<: *f, input: 299, fill: 299}
      - invoke
      - {read: {output: 0}, expect: {shape: [300], ramp: {}}}

  - id: capacity/outputs
    title: Each of 1100 outputs comes from its own position
    why: "schema.fbs: a subgraph may list any number of outputs."
    routes: first
    steps:
      - [open: many_outputs.bin, allocate]
      - write: {input: 0, dtype: float32, shape: [1100, 1], ramp: {}}
      - invoke
      - {read: {output: 0}, expect: {values: [0]}}
      - {read: {output: 15}, expect: {values: [15]}}
      - {read: {output: 16}, expect: {values: [16]}}
      - {read: {output: 31}, expect: {values: [31]}}
      - {read: {output: 32}, expect: {values: [32]}}
      - {read: {output: 63}, expect: {values: [63]}}
      - {read: {output: 64}, expect: {values: [64]}}
      - {read: {output: 127}, expect: {values: [127]}}
      - {read: {output: 128}, expect: {values: [128]}}
      - {read: {output: 255}, expect: {values: [255]}}
      - {read: {output: 256}, expect: {values: [256]}}
      - {read: {output: 511}, expect: {values: [511]}}
      - {read: {output: 512}, expect: {values: [512]}}
      - {read: {output: 1023}, expect: {values: [1023]}}
      - {read: {output: 1024}, expect: {values: [1024]}}
      - {read: {output: 1099}, expect: {values: [1099]}}

  - id: capacity/described
    title: The last of many ${side}s is counted and described
    why: "c_api.h: a count and a position are int32."
    params:
      inputs:
        side: input
        model: many_inputs.bin
        counts: {inputs: 300, outputs: 1}
        last: {input: 299}
        name: x299
      outputs:
        side: output
        model: many_outputs.bin
        counts: {inputs: 1, outputs: 1100}
        last: {output: 1099}
        name: y1099
    steps:
      - [open: $model, allocate]
      - {counts: {}, expect: $counts}
      - {info: $last, expect: {name: $name}}

  - id: capacity/found
    title: The last of 1100 outputs is found by its name
    why: A look-up covers every tensor on its side.
    steps:
      - [open: many_outputs.bin, allocate]
      - {find: {output: y1099}, expect: {position: 1099}}

  - id: capacity/tensor-index
    title: The last of more than 1100 tensors is described by its index
    why: "c_api.h: TfLiteInterpreterGetTensor reaches every tensor of the model."
    steps:
      - [open: many_outputs.bin, allocate]
      - {info: {index: 1100}, expect: {name: y1099}}

  - id: capacity/signature-list
    title: All of 300 signatures are listed
    why: "schema.fbs: a model may have any number of signatures."
    steps:
      - [open: many_signatures.bin, allocate]
      - signatures:
        expect:
          signatures:
            s0: &names {inputs: [x], outputs: [y]}
            s1: *names
            s2: *names
            s3: *names
            s4: *names
            s5: *names
            s6: *names
            s7: *names
            s8: *names
            s9: *names
            s10: *names
            s11: *names
            s12: *names
            s13: *names
            s14: *names
            s15: *names
            s16: *names
            s17: *names
            s18: *names
            s19: *names
            s20: *names
            s21: *names
            s22: *names
            s23: *names
            s24: *names
            s25: *names
            s26: *names
            s27: *names
            s28: *names
            s29: *names
            s30: *names
            s31: *names
            s32: *names
            s33: *names
            s34: *names
            s35: *names
            s36: *names
            s37: *names
            s38: *names
            s39: *names
            s40: *names
            s41: *names
            s42: *names
            s43: *names
            s44: *names
            s45: *names
            s46: *names
            s47: *names
            s48: *names
            s49: *names
            s50: *names
            s51: *names
            s52: *names
            s53: *names
            s54: *names
            s55: *names
            s56: *names
            s57: *names
            s58: *names
            s59: *names
            s60: *names
            s61: *names
            s62: *names
            s63: *names
            s64: *names
            s65: *names
            s66: *names
            s67: *names
            s68: *names
            s69: *names
            s70: *names
            s71: *names
            s72: *names
            s73: *names
            s74: *names
            s75: *names
            s76: *names
            s77: *names
            s78: *names
            s79: *names
            s80: *names
            s81: *names
            s82: *names
            s83: *names
            s84: *names
            s85: *names
            s86: *names
            s87: *names
            s88: *names
            s89: *names
            s90: *names
            s91: *names
            s92: *names
            s93: *names
            s94: *names
            s95: *names
            s96: *names
            s97: *names
            s98: *names
            s99: *names
            s100: *names
            s101: *names
            s102: *names
            s103: *names
            s104: *names
            s105: *names
            s106: *names
            s107: *names
            s108: *names
            s109: *names
            s110: *names
            s111: *names
            s112: *names
            s113: *names
            s114: *names
            s115: *names
            s116: *names
            s117: *names
            s118: *names
            s119: *names
            s120: *names
            s121: *names
            s122: *names
            s123: *names
            s124: *names
            s125: *names
            s126: *names
            s127: *names
            s128: *names
            s129: *names
            s130: *names
            s131: *names
            s132: *names
            s133: *names
            s134: *names
            s135: *names
            s136: *names
            s137: *names
            s138: *names
            s139: *names
            s140: *names
            s141: *names
            s142: *names
            s143: *names
            s144: *names
            s145: *names
            s146: *names
            s147: *names
            s148: *names
            s149: *names
            s150: *names
            s151: *names
            s152: *names
            s153: *names
            s154: *names
            s155: *names
            s156: *names
            s157: *names
            s158: *names
            s159: *names
            s160: *names
            s161: *names
            s162: *names
            s163: *names
            s164: *names
            s165: *names
            s166: *names
            s167: *names
            s168: *names
            s169: *names
            s170: *names
            s171: *names
            s172: *names
            s173: *names
            s174: *names
            s175: *names
            s176: *names
            s177: *names
            s178: *names
            s179: *names
            s180: *names
            s181: *names
            s182: *names
            s183: *names
            s184: *names
            s185: *names
            s186: *names
            s187: *names
            s188: *names
            s189: *names
            s190: *names
            s191: *names
            s192: *names
            s193: *names
            s194: *names
            s195: *names
            s196: *names
            s197: *names
            s198: *names
            s199: *names
            s200: *names
            s201: *names
            s202: *names
            s203: *names
            s204: *names
            s205: *names
            s206: *names
            s207: *names
            s208: *names
            s209: *names
            s210: *names
            s211: *names
            s212: *names
            s213: *names
            s214: *names
            s215: *names
            s216: *names
            s217: *names
            s218: *names
            s219: *names
            s220: *names
            s221: *names
            s222: *names
            s223: *names
            s224: *names
            s225: *names
            s226: *names
            s227: *names
            s228: *names
            s229: *names
            s230: *names
            s231: *names
            s232: *names
            s233: *names
            s234: *names
            s235: *names
            s236: *names
            s237: *names
            s238: *names
            s239: *names
            s240: *names
            s241: *names
            s242: *names
            s243: *names
            s244: *names
            s245: *names
            s246: *names
            s247: *names
            s248: *names
            s249: *names
            s250: *names
            s251: *names
            s252: *names
            s253: *names
            s254: *names
            s255: *names
            s256: *names
            s257: *names
            s258: *names
            s259: *names
            s260: *names
            s261: *names
            s262: *names
            s263: *names
            s264: *names
            s265: *names
            s266: *names
            s267: *names
            s268: *names
            s269: *names
            s270: *names
            s271: *names
            s272: *names
            s273: *names
            s274: *names
            s275: *names
            s276: *names
            s277: *names
            s278: *names
            s279: *names
            s280: *names
            s281: *names
            s282: *names
            s283: *names
            s284: *names
            s285: *names
            s286: *names
            s287: *names
            s288: *names
            s289: *names
            s290: *names
            s291: *names
            s292: *names
            s293: *names
            s294: *names
            s295: *names
            s296: *names
            s297: *names
            s298: *names
            s299: *names

  - id: capacity/signature-calls
    title: Each of 300 signatures runs its own graph, and then the first ones again
    why: "c_api.h: each key has a runner of its own."
    routes: first
    steps:
      - [open: many_signatures.bin, allocate]
      - {call: {key: s0, inputs: *one}, expect: {outputs: {y: {values: [1]}}}}
      - {call: {key: s1, inputs: *one}, expect: {outputs: {y: {values: [2]}}}}
      - {call: {key: s2, inputs: *one}, expect: {outputs: {y: {values: [3]}}}}
      - {call: {key: s3, inputs: *one}, expect: {outputs: {y: {values: [4]}}}}
      - {call: {key: s4, inputs: *one}, expect: {outputs: {y: {values: [5]}}}}
      - {call: {key: s5, inputs: *one}, expect: {outputs: {y: {values: [6]}}}}
      - {call: {key: s6, inputs: *one}, expect: {outputs: {y: {values: [7]}}}}
      - {call: {key: s7, inputs: *one}, expect: {outputs: {y: {values: [8]}}}}
      - {call: {key: s8, inputs: *one}, expect: {outputs: {y: {values: [9]}}}}
      - {call: {key: s9, inputs: *one}, expect: {outputs: {y: {values: [10]}}}}
      - {call: {key: s10, inputs: *one}, expect: {outputs: {y: {values: [11]}}}}
      - {call: {key: s11, inputs: *one}, expect: {outputs: {y: {values: [12]}}}}
      - {call: {key: s12, inputs: *one}, expect: {outputs: {y: {values: [13]}}}}
      - {call: {key: s13, inputs: *one}, expect: {outputs: {y: {values: [14]}}}}
      - {call: {key: s14, inputs: *one}, expect: {outputs: {y: {values: [15]}}}}
      - {call: {key: s15, inputs: *one}, expect: {outputs: {y: {values: [16]}}}}
      - {call: {key: s16, inputs: *one}, expect: {outputs: {y: {values: [17]}}}}
      - {call: {key: s17, inputs: *one}, expect: {outputs: {y: {values: [18]}}}}
      - {call: {key: s18, inputs: *one}, expect: {outputs: {y: {values: [19]}}}}
      - {call: {key: s19, inputs: *one}, expect: {outputs: {y: {values: [20]}}}}
      - {call: {key: s20, inputs: *one}, expect: {outputs: {y: {values: [21]}}}}
      - {call: {key: s21, inputs: *one}, expect: {outputs: {y: {values: [22]}}}}
      - {call: {key: s22, inputs: *one}, expect: {outputs: {y: {values: [23]}}}}
      - {call: {key: s23, inputs: *one}, expect: {outputs: {y: {values: [24]}}}}
      - {call: {key: s24, inputs: *one}, expect: {outputs: {y: {values: [25]}}}}
      - {call: {key: s25, inputs: *one}, expect: {outputs: {y: {values: [26]}}}}
      - {call: {key: s26, inputs: *one}, expect: {outputs: {y: {values: [27]}}}}
      - {call: {key: s27, inputs: *one}, expect: {outputs: {y: {values: [28]}}}}
      - {call: {key: s28, inputs: *one}, expect: {outputs: {y: {values: [29]}}}}
      - {call: {key: s29, inputs: *one}, expect: {outputs: {y: {values: [30]}}}}
      - {call: {key: s30, inputs: *one}, expect: {outputs: {y: {values: [31]}}}}
      - {call: {key: s31, inputs: *one}, expect: {outputs: {y: {values: [32]}}}}
      - {call: {key: s32, inputs: *one}, expect: {outputs: {y: {values: [33]}}}}
      - {call: {key: s33, inputs: *one}, expect: {outputs: {y: {values: [34]}}}}
      - {call: {key: s34, inputs: *one}, expect: {outputs: {y: {values: [35]}}}}
      - {call: {key: s35, inputs: *one}, expect: {outputs: {y: {values: [36]}}}}
      - {call: {key: s36, inputs: *one}, expect: {outputs: {y: {values: [37]}}}}
      - {call: {key: s37, inputs: *one}, expect: {outputs: {y: {values: [38]}}}}
      - {call: {key: s38, inputs: *one}, expect: {outputs: {y: {values: [39]}}}}
      - {call: {key: s39, inputs: *one}, expect: {outputs: {y: {values: [40]}}}}
      - {call: {key: s40, inputs: *one}, expect: {outputs: {y: {values: [41]}}}}
      - {call: {key: s41, inputs: *one}, expect: {outputs: {y: {values: [42]}}}}
      - {call: {key: s42, inputs: *one}, expect: {outputs: {y: {values: [43]}}}}
      - {call: {key: s43, inputs: *one}, expect: {outputs: {y: {values: [44]}}}}
      - {call: {key: s44, inputs: *one}, expect: {outputs: {y: {values: [45]}}}}
      - {call: {key: s45, inputs: *one}, expect: {outputs: {y: {values: [46]}}}}
      - {call: {key: s46, inputs: *one}, expect: {outputs: {y: {values: [47]}}}}
      - {call: {key: s47, inputs: *one}, expect: {outputs: {y: {values: [48]}}}}
      - {call: {key: s48, inputs: *one}, expect: {outputs: {y: {values: [49]}}}}
      - {call: {key: s49, inputs: *one}, expect: {outputs: {y: {values: [50]}}}}
      - {call: {key: s50, inputs: *one}, expect: {outputs: {y: {values: [51]}}}}
      - {call: {key: s51, inputs: *one}, expect: {outputs: {y: {values: [52]}}}}
      - {call: {key: s52, inputs: *one}, expect: {outputs: {y: {values: [53]}}}}
      - {call: {key: s53, inputs: *one}, expect: {outputs: {y: {values: [54]}}}}
      - {call: {key: s54, inputs: *one}, expect: {outputs: {y: {values: [55]}}}}
      - {call: {key: s55, inputs: *one}, expect: {outputs: {y: {values: [56]}}}}
      - {call: {key: s56, inputs: *one}, expect: {outputs: {y: {values: [57]}}}}
      - {call: {key: s57, inputs: *one}, expect: {outputs: {y: {values: [58]}}}}
      - {call: {key: s58, inputs: *one}, expect: {outputs: {y: {values: [59]}}}}
      - {call: {key: s59, inputs: *one}, expect: {outputs: {y: {values: [60]}}}}
      - {call: {key: s60, inputs: *one}, expect: {outputs: {y: {values: [61]}}}}
      - {call: {key: s61, inputs: *one}, expect: {outputs: {y: {values: [62]}}}}
      - {call: {key: s62, inputs: *one}, expect: {outputs: {y: {values: [63]}}}}
      - {call: {key: s63, inputs: *one}, expect: {outputs: {y: {values: [64]}}}}
      - {call: {key: s64, inputs: *one}, expect: {outputs: {y: {values: [65]}}}}
      - {call: {key: s65, inputs: *one}, expect: {outputs: {y: {values: [66]}}}}
      - {call: {key: s66, inputs: *one}, expect: {outputs: {y: {values: [67]}}}}
      - {call: {key: s67, inputs: *one}, expect: {outputs: {y: {values: [68]}}}}
      - {call: {key: s68, inputs: *one}, expect: {outputs: {y: {values: [69]}}}}
      - {call: {key: s69, inputs: *one}, expect: {outputs: {y: {values: [70]}}}}
      - {call: {key: s70, inputs: *one}, expect: {outputs: {y: {values: [71]}}}}
      - {call: {key: s71, inputs: *one}, expect: {outputs: {y: {values: [72]}}}}
      - {call: {key: s72, inputs: *one}, expect: {outputs: {y: {values: [73]}}}}
      - {call: {key: s73, inputs: *one}, expect: {outputs: {y: {values: [74]}}}}
      - {call: {key: s74, inputs: *one}, expect: {outputs: {y: {values: [75]}}}}
      - {call: {key: s75, inputs: *one}, expect: {outputs: {y: {values: [76]}}}}
      - {call: {key: s76, inputs: *one}, expect: {outputs: {y: {values: [77]}}}}
      - {call: {key: s77, inputs: *one}, expect: {outputs: {y: {values: [78]}}}}
      - {call: {key: s78, inputs: *one}, expect: {outputs: {y: {values: [79]}}}}
      - {call: {key: s79, inputs: *one}, expect: {outputs: {y: {values: [80]}}}}
      - {call: {key: s80, inputs: *one}, expect: {outputs: {y: {values: [81]}}}}
      - {call: {key: s81, inputs: *one}, expect: {outputs: {y: {values: [82]}}}}
      - {call: {key: s82, inputs: *one}, expect: {outputs: {y: {values: [83]}}}}
      - {call: {key: s83, inputs: *one}, expect: {outputs: {y: {values: [84]}}}}
      - {call: {key: s84, inputs: *one}, expect: {outputs: {y: {values: [85]}}}}
      - {call: {key: s85, inputs: *one}, expect: {outputs: {y: {values: [86]}}}}
      - {call: {key: s86, inputs: *one}, expect: {outputs: {y: {values: [87]}}}}
      - {call: {key: s87, inputs: *one}, expect: {outputs: {y: {values: [88]}}}}
      - {call: {key: s88, inputs: *one}, expect: {outputs: {y: {values: [89]}}}}
      - {call: {key: s89, inputs: *one}, expect: {outputs: {y: {values: [90]}}}}
      - {call: {key: s90, inputs: *one}, expect: {outputs: {y: {values: [91]}}}}
      - {call: {key: s91, inputs: *one}, expect: {outputs: {y: {values: [92]}}}}
      - {call: {key: s92, inputs: *one}, expect: {outputs: {y: {values: [93]}}}}
      - {call: {key: s93, inputs: *one}, expect: {outputs: {y: {values: [94]}}}}
      - {call: {key: s94, inputs: *one}, expect: {outputs: {y: {values: [95]}}}}
      - {call: {key: s95, inputs: *one}, expect: {outputs: {y: {values: [96]}}}}
      - {call: {key: s96, inputs: *one}, expect: {outputs: {y: {values: [97]}}}}
      - {call: {key: s97, inputs: *one}, expect: {outputs: {y: {values: [98]}}}}
      - {call: {key: s98, inputs: *one}, expect: {outputs: {y: {values: [99]}}}}
      - {call: {key: s99, inputs: *one}, expect: {outputs: {y: {values: [100]}}}}
      - {call: {key: s100, inputs: *one}, expect: {outputs: {y: {values: [101]}}}}
      - {call: {key: s101, inputs: *one}, expect: {outputs: {y: {values: [102]}}}}
      - {call: {key: s102, inputs: *one}, expect: {outputs: {y: {values: [103]}}}}
      - {call: {key: s103, inputs: *one}, expect: {outputs: {y: {values: [104]}}}}
      - {call: {key: s104, inputs: *one}, expect: {outputs: {y: {values: [105]}}}}
      - {call: {key: s105, inputs: *one}, expect: {outputs: {y: {values: [106]}}}}
      - {call: {key: s106, inputs: *one}, expect: {outputs: {y: {values: [107]}}}}
      - {call: {key: s107, inputs: *one}, expect: {outputs: {y: {values: [108]}}}}
      - {call: {key: s108, inputs: *one}, expect: {outputs: {y: {values: [109]}}}}
      - {call: {key: s109, inputs: *one}, expect: {outputs: {y: {values: [110]}}}}
      - {call: {key: s110, inputs: *one}, expect: {outputs: {y: {values: [111]}}}}
      - {call: {key: s111, inputs: *one}, expect: {outputs: {y: {values: [112]}}}}
      - {call: {key: s112, inputs: *one}, expect: {outputs: {y: {values: [113]}}}}
      - {call: {key: s113, inputs: *one}, expect: {outputs: {y: {values: [114]}}}}
      - {call: {key: s114, inputs: *one}, expect: {outputs: {y: {values: [115]}}}}
      - {call: {key: s115, inputs: *one}, expect: {outputs: {y: {values: [116]}}}}
      - {call: {key: s116, inputs: *one}, expect: {outputs: {y: {values: [117]}}}}
      - {call: {key: s117, inputs: *one}, expect: {outputs: {y: {values: [118]}}}}
      - {call: {key: s118, inputs: *one}, expect: {outputs: {y: {values: [119]}}}}
      - {call: {key: s119, inputs: *one}, expect: {outputs: {y: {values: [120]}}}}
      - {call: {key: s120, inputs: *one}, expect: {outputs: {y: {values: [121]}}}}
      - {call: {key: s121, inputs: *one}, expect: {outputs: {y: {values: [122]}}}}
      - {call: {key: s122, inputs: *one}, expect: {outputs: {y: {values: [123]}}}}
      - {call: {key: s123, inputs: *one}, expect: {outputs: {y: {values: [124]}}}}
      - {call: {key: s124, inputs: *one}, expect: {outputs: {y: {values: [125]}}}}
      - {call: {key: s125, inputs: *one}, expect: {outputs: {y: {values: [126]}}}}
      - {call: {key: s126, inputs: *one}, expect: {outputs: {y: {values: [127]}}}}
      - {call: {key: s127, inputs: *one}, expect: {outputs: {y: {values: [128]}}}}
      - {call: {key: s128, inputs: *one}, expect: {outputs: {y: {values: [129]}}}}
      - {call: {key: s129, inputs: *one}, expect: {outputs: {y: {values: [130]}}}}
      - {call: {key: s130, inputs: *one}, expect: {outputs: {y: {values: [131]}}}}
      - {call: {key: s131, inputs: *one}, expect: {outputs: {y: {values: [132]}}}}
      - {call: {key: s132, inputs: *one}, expect: {outputs: {y: {values: [133]}}}}
      - {call: {key: s133, inputs: *one}, expect: {outputs: {y: {values: [134]}}}}
      - {call: {key: s134, inputs: *one}, expect: {outputs: {y: {values: [135]}}}}
      - {call: {key: s135, inputs: *one}, expect: {outputs: {y: {values: [136]}}}}
      - {call: {key: s136, inputs: *one}, expect: {outputs: {y: {values: [137]}}}}
      - {call: {key: s137, inputs: *one}, expect: {outputs: {y: {values: [138]}}}}
      - {call: {key: s138, inputs: *one}, expect: {outputs: {y: {values: [139]}}}}
      - {call: {key: s139, inputs: *one}, expect: {outputs: {y: {values: [140]}}}}
      - {call: {key: s140, inputs: *one}, expect: {outputs: {y: {values: [141]}}}}
      - {call: {key: s141, inputs: *one}, expect: {outputs: {y: {values: [142]}}}}
      - {call: {key: s142, inputs: *one}, expect: {outputs: {y: {values: [143]}}}}
      - {call: {key: s143, inputs: *one}, expect: {outputs: {y: {values: [144]}}}}
      - {call: {key: s144, inputs: *one}, expect: {outputs: {y: {values: [145]}}}}
      - {call: {key: s145, inputs: *one}, expect: {outputs: {y: {values: [146]}}}}
      - {call: {key: s146, inputs: *one}, expect: {outputs: {y: {values: [147]}}}}
      - {call: {key: s147, inputs: *one}, expect: {outputs: {y: {values: [148]}}}}
      - {call: {key: s148, inputs: *one}, expect: {outputs: {y: {values: [149]}}}}
      - {call: {key: s149, inputs: *one}, expect: {outputs: {y: {values: [150]}}}}
      - {call: {key: s150, inputs: *one}, expect: {outputs: {y: {values: [151]}}}}
      - {call: {key: s151, inputs: *one}, expect: {outputs: {y: {values: [152]}}}}
      - {call: {key: s152, inputs: *one}, expect: {outputs: {y: {values: [153]}}}}
      - {call: {key: s153, inputs: *one}, expect: {outputs: {y: {values: [154]}}}}
      - {call: {key: s154, inputs: *one}, expect: {outputs: {y: {values: [155]}}}}
      - {call: {key: s155, inputs: *one}, expect: {outputs: {y: {values: [156]}}}}
      - {call: {key: s156, inputs: *one}, expect: {outputs: {y: {values: [157]}}}}
      - {call: {key: s157, inputs: *one}, expect: {outputs: {y: {values: [158]}}}}
      - {call: {key: s158, inputs: *one}, expect: {outputs: {y: {values: [159]}}}}
      - {call: {key: s159, inputs: *one}, expect: {outputs: {y: {values: [160]}}}}
      - {call: {key: s160, inputs: *one}, expect: {outputs: {y: {values: [161]}}}}
      - {call: {key: s161, inputs: *one}, expect: {outputs: {y: {values: [162]}}}}
      - {call: {key: s162, inputs: *one}, expect: {outputs: {y: {values: [163]}}}}
      - {call: {key: s163, inputs: *one}, expect: {outputs: {y: {values: [164]}}}}
      - {call: {key: s164, inputs: *one}, expect: {outputs: {y: {values: [165]}}}}
      - {call: {key: s165, inputs: *one}, expect: {outputs: {y: {values: [166]}}}}
      - {call: {key: s166, inputs: *one}, expect: {outputs: {y: {values: [167]}}}}
      - {call: {key: s167, inputs: *one}, expect: {outputs: {y: {values: [168]}}}}
      - {call: {key: s168, inputs: *one}, expect: {outputs: {y: {values: [169]}}}}
      - {call: {key: s169, inputs: *one}, expect: {outputs: {y: {values: [170]}}}}
      - {call: {key: s170, inputs: *one}, expect: {outputs: {y: {values: [171]}}}}
      - {call: {key: s171, inputs: *one}, expect: {outputs: {y: {values: [172]}}}}
      - {call: {key: s172, inputs: *one}, expect: {outputs: {y: {values: [173]}}}}
      - {call: {key: s173, inputs: *one}, expect: {outputs: {y: {values: [174]}}}}
      - {call: {key: s174, inputs: *one}, expect: {outputs: {y: {values: [175]}}}}
      - {call: {key: s175, inputs: *one}, expect: {outputs: {y: {values: [176]}}}}
      - {call: {key: s176, inputs: *one}, expect: {outputs: {y: {values: [177]}}}}
      - {call: {key: s177, inputs: *one}, expect: {outputs: {y: {values: [178]}}}}
      - {call: {key: s178, inputs: *one}, expect: {outputs: {y: {values: [179]}}}}
      - {call: {key: s179, inputs: *one}, expect: {outputs: {y: {values: [180]}}}}
      - {call: {key: s180, inputs: *one}, expect: {outputs: {y: {values: [181]}}}}
      - {call: {key: s181, inputs: *one}, expect: {outputs: {y: {values: [182]}}}}
      - {call: {key: s182, inputs: *one}, expect: {outputs: {y: {values: [183]}}}}
      - {call: {key: s183, inputs: *one}, expect: {outputs: {y: {values: [184]}}}}
      - {call: {key: s184, inputs: *one}, expect: {outputs: {y: {values: [185]}}}}
      - {call: {key: s185, inputs: *one}, expect: {outputs: {y: {values: [186]}}}}
      - {call: {key: s186, inputs: *one}, expect: {outputs: {y: {values: [187]}}}}
      - {call: {key: s187, inputs: *one}, expect: {outputs: {y: {values: [188]}}}}
      - {call: {key: s188, inputs: *one}, expect: {outputs: {y: {values: [189]}}}}
      - {call: {key: s189, inputs: *one}, expect: {outputs: {y: {values: [190]}}}}
      - {call: {key: s190, inputs: *one}, expect: {outputs: {y: {values: [191]}}}}
      - {call: {key: s191, inputs: *one}, expect: {outputs: {y: {values: [192]}}}}
      - {call: {key: s192, inputs: *one}, expect: {outputs: {y: {values: [193]}}}}
      - {call: {key: s193, inputs: *one}, expect: {outputs: {y: {values: [194]}}}}
      - {call: {key: s194, inputs: *one}, expect: {outputs: {y: {values: [195]}}}}
      - {call: {key: s195, inputs: *one}, expect: {outputs: {y: {values: [196]}}}}
      - {call: {key: s196, inputs: *one}, expect: {outputs: {y: {values: [197]}}}}
      - {call: {key: s197, inputs: *one}, expect: {outputs: {y: {values: [198]}}}}
      - {call: {key: s198, inputs: *one}, expect: {outputs: {y: {values: [199]}}}}
      - {call: {key: s199, inputs: *one}, expect: {outputs: {y: {values: [200]}}}}
      - {call: {key: s200, inputs: *one}, expect: {outputs: {y: {values: [201]}}}}
      - {call: {key: s201, inputs: *one}, expect: {outputs: {y: {values: [202]}}}}
      - {call: {key: s202, inputs: *one}, expect: {outputs: {y: {values: [203]}}}}
      - {call: {key: s203, inputs: *one}, expect: {outputs: {y: {values: [204]}}}}
      - {call: {key: s204, inputs: *one}, expect: {outputs: {y: {values: [205]}}}}
      - {call: {key: s205, inputs: *one}, expect: {outputs: {y: {values: [206]}}}}
      - {call: {key: s206, inputs: *one}, expect: {outputs: {y: {values: [207]}}}}
      - {call: {key: s207, inputs: *one}, expect: {outputs: {y: {values: [208]}}}}
      - {call: {key: s208, inputs: *one}, expect: {outputs: {y: {values: [209]}}}}
      - {call: {key: s209, inputs: *one}, expect: {outputs: {y: {values: [210]}}}}
      - {call: {key: s210, inputs: *one}, expect: {outputs: {y: {values: [211]}}}}
      - {call: {key: s211, inputs: *one}, expect: {outputs: {y: {values: [212]}}}}
      - {call: {key: s212, inputs: *one}, expect: {outputs: {y: {values: [213]}}}}
      - {call: {key: s213, inputs: *one}, expect: {outputs: {y: {values: [214]}}}}
      - {call: {key: s214, inputs: *one}, expect: {outputs: {y: {values: [215]}}}}
      - {call: {key: s215, inputs: *one}, expect: {outputs: {y: {values: [216]}}}}
      - {call: {key: s216, inputs: *one}, expect: {outputs: {y: {values: [217]}}}}
      - {call: {key: s217, inputs: *one}, expect: {outputs: {y: {values: [218]}}}}
      - {call: {key: s218, inputs: *one}, expect: {outputs: {y: {values: [219]}}}}
      - {call: {key: s219, inputs: *one}, expect: {outputs: {y: {values: [220]}}}}
      - {call: {key: s220, inputs: *one}, expect: {outputs: {y: {values: [221]}}}}
      - {call: {key: s221, inputs: *one}, expect: {outputs: {y: {values: [222]}}}}
      - {call: {key: s222, inputs: *one}, expect: {outputs: {y: {values: [223]}}}}
      - {call: {key: s223, inputs: *one}, expect: {outputs: {y: {values: [224]}}}}
      - {call: {key: s224, inputs: *one}, expect: {outputs: {y: {values: [225]}}}}
      - {call: {key: s225, inputs: *one}, expect: {outputs: {y: {values: [226]}}}}
      - {call: {key: s226, inputs: *one}, expect: {outputs: {y: {values: [227]}}}}
      - {call: {key: s227, inputs: *one}, expect: {outputs: {y: {values: [228]}}}}
      - {call: {key: s228, inputs: *one}, expect: {outputs: {y: {values: [229]}}}}
      - {call: {key: s229, inputs: *one}, expect: {outputs: {y: {values: [230]}}}}
      - {call: {key: s230, inputs: *one}, expect: {outputs: {y: {values: [231]}}}}
      - {call: {key: s231, inputs: *one}, expect: {outputs: {y: {values: [232]}}}}
      - {call: {key: s232, inputs: *one}, expect: {outputs: {y: {values: [233]}}}}
      - {call: {key: s233, inputs: *one}, expect: {outputs: {y: {values: [234]}}}}
      - {call: {key: s234, inputs: *one}, expect: {outputs: {y: {values: [235]}}}}
      - {call: {key: s235, inputs: *one}, expect: {outputs: {y: {values: [236]}}}}
      - {call: {key: s236, inputs: *one}, expect: {outputs: {y: {values: [237]}}}}
      - {call: {key: s237, inputs: *one}, expect: {outputs: {y: {values: [238]}}}}
      - {call: {key: s238, inputs: *one}, expect: {outputs: {y: {values: [239]}}}}
      - {call: {key: s239, inputs: *one}, expect: {outputs: {y: {values: [240]}}}}
      - {call: {key: s240, inputs: *one}, expect: {outputs: {y: {values: [241]}}}}
      - {call: {key: s241, inputs: *one}, expect: {outputs: {y: {values: [242]}}}}
      - {call: {key: s242, inputs: *one}, expect: {outputs: {y: {values: [243]}}}}
      - {call: {key: s243, inputs: *one}, expect: {outputs: {y: {values: [244]}}}}
      - {call: {key: s244, inputs: *one}, expect: {outputs: {y: {values: [245]}}}}
      - {call: {key: s245, inputs: *one}, expect: {outputs: {y: {values: [246]}}}}
      - {call: {key: s246, inputs: *one}, expect: {outputs: {y: {values: [247]}}}}
      - {call: {key: s247, inputs: *one}, expect: {outputs: {y: {values: [248]}}}}
      - {call: {key: s248, inputs: *one}, expect: {outputs: {y: {values: [249]}}}}
      - {call: {key: s249, inputs: *one}, expect: {outputs: {y: {values: [250]}}}}
      - {call: {key: s250, inputs: *one}, expect: {outputs: {y: {values: [251]}}}}
      - {call: {key: s251, inputs: *one}, expect: {outputs: {y: {values: [252]}}}}
      - {call: {key: s252, inputs: *one}, expect: {outputs: {y: {values: [253]}}}}
      - {call: {key: s253, inputs: *one}, expect: {outputs: {y: {values: [254]}}}}
      - {call: {key: s254, inputs: *one}, expect: {outputs: {y: {values: [255]}}}}
      - {call: {key: s255, inputs: *one}, expect: {outputs: {y: {values: [256]}}}}
      - {call: {key: s256, inputs: *one}, expect: {outputs: {y: {values: [257]}}}}
      - {call: {key: s257, inputs: *one}, expect: {outputs: {y: {values: [258]}}}}
      - {call: {key: s258, inputs: *one}, expect: {outputs: {y: {values: [259]}}}}
      - {call: {key: s259, inputs: *one}, expect: {outputs: {y: {values: [260]}}}}
      - {call: {key: s260, inputs: *one}, expect: {outputs: {y: {values: [261]}}}}
      - {call: {key: s261, inputs: *one}, expect: {outputs: {y: {values: [262]}}}}
      - {call: {key: s262, inputs: *one}, expect: {outputs: {y: {values: [263]}}}}
      - {call: {key: s263, inputs: *one}, expect: {outputs: {y: {values: [264]}}}}
      - {call: {key: s264, inputs: *one}, expect: {outputs: {y: {values: [265]}}}}
      - {call: {key: s265, inputs: *one}, expect: {outputs: {y: {values: [266]}}}}
      - {call: {key: s266, inputs: *one}, expect: {outputs: {y: {values: [267]}}}}
      - {call: {key: s267, inputs: *one}, expect: {outputs: {y: {values: [268]}}}}
      - {call: {key: s268, inputs: *one}, expect: {outputs: {y: {values: [269]}}}}
      - {call: {key: s269, inputs: *one}, expect: {outputs: {y: {values: [270]}}}}
      - {call: {key: s270, inputs: *one}, expect: {outputs: {y: {values: [271]}}}}
      - {call: {key: s271, inputs: *one}, expect: {outputs: {y: {values: [272]}}}}
      - {call: {key: s272, inputs: *one}, expect: {outputs: {y: {values: [273]}}}}
      - {call: {key: s273, inputs: *one}, expect: {outputs: {y: {values: [274]}}}}
      - {call: {key: s274, inputs: *one}, expect: {outputs: {y: {values: [275]}}}}
      - {call: {key: s275, inputs: *one}, expect: {outputs: {y: {values: [276]}}}}
      - {call: {key: s276, inputs: *one}, expect: {outputs: {y: {values: [277]}}}}
      - {call: {key: s277, inputs: *one}, expect: {outputs: {y: {values: [278]}}}}
      - {call: {key: s278, inputs: *one}, expect: {outputs: {y: {values: [279]}}}}
      - {call: {key: s279, inputs: *one}, expect: {outputs: {y: {values: [280]}}}}
      - {call: {key: s280, inputs: *one}, expect: {outputs: {y: {values: [281]}}}}
      - {call: {key: s281, inputs: *one}, expect: {outputs: {y: {values: [282]}}}}
      - {call: {key: s282, inputs: *one}, expect: {outputs: {y: {values: [283]}}}}
      - {call: {key: s283, inputs: *one}, expect: {outputs: {y: {values: [284]}}}}
      - {call: {key: s284, inputs: *one}, expect: {outputs: {y: {values: [285]}}}}
      - {call: {key: s285, inputs: *one}, expect: {outputs: {y: {values: [286]}}}}
      - {call: {key: s286, inputs: *one}, expect: {outputs: {y: {values: [287]}}}}
      - {call: {key: s287, inputs: *one}, expect: {outputs: {y: {values: [288]}}}}
      - {call: {key: s288, inputs: *one}, expect: {outputs: {y: {values: [289]}}}}
      - {call: {key: s289, inputs: *one}, expect: {outputs: {y: {values: [290]}}}}
      - {call: {key: s290, inputs: *one}, expect: {outputs: {y: {values: [291]}}}}
      - {call: {key: s291, inputs: *one}, expect: {outputs: {y: {values: [292]}}}}
      - {call: {key: s292, inputs: *one}, expect: {outputs: {y: {values: [293]}}}}
      - {call: {key: s293, inputs: *one}, expect: {outputs: {y: {values: [294]}}}}
      - {call: {key: s294, inputs: *one}, expect: {outputs: {y: {values: [295]}}}}
      - {call: {key: s295, inputs: *one}, expect: {outputs: {y: {values: [296]}}}}
      - {call: {key: s296, inputs: *one}, expect: {outputs: {y: {values: [297]}}}}
      - {call: {key: s297, inputs: *one}, expect: {outputs: {y: {values: [298]}}}}
      - {call: {key: s298, inputs: *one}, expect: {outputs: {y: {values: [299]}}}}
      - {call: {key: s299, inputs: *one}, expect: {outputs: {y: {values: [300]}}}}
      - {call: {key: s0, inputs: *one}, expect: {outputs: {y: {values: [1]}}}}
      - {call: {key: s1, inputs: *one}, expect: {outputs: {y: {values: [2]}}}}

  - id: capacity/interpreters
    title: Each of 300 interpreters that are open at once keeps its own tensors
    why: Only memory limits the number of interpreters, and a server keeps one for each client.
    routes: first
    steps:
      - [open: {<<: *model, as: i0}, allocate: {on: i0}]
      - [open: {<<: *model, as: i1}, allocate: {on: i1}]
      - [open: {<<: *model, as: i2}, allocate: {on: i2}]
      - [open: {<<: *model, as: i3}, allocate: {on: i3}]
      - [open: {<<: *model, as: i4}, allocate: {on: i4}]
      - [open: {<<: *model, as: i5}, allocate: {on: i5}]
      - [open: {<<: *model, as: i6}, allocate: {on: i6}]
      - [open: {<<: *model, as: i7}, allocate: {on: i7}]
      - [open: {<<: *model, as: i8}, allocate: {on: i8}]
      - [open: {<<: *model, as: i9}, allocate: {on: i9}]
      - [open: {<<: *model, as: i10}, allocate: {on: i10}]
      - [open: {<<: *model, as: i11}, allocate: {on: i11}]
      - [open: {<<: *model, as: i12}, allocate: {on: i12}]
      - [open: {<<: *model, as: i13}, allocate: {on: i13}]
      - [open: {<<: *model, as: i14}, allocate: {on: i14}]
      - [open: {<<: *model, as: i15}, allocate: {on: i15}]
      - [open: {<<: *model, as: i16}, allocate: {on: i16}]
      - [open: {<<: *model, as: i17}, allocate: {on: i17}]
      - [open: {<<: *model, as: i18}, allocate: {on: i18}]
      - [open: {<<: *model, as: i19}, allocate: {on: i19}]
      - [open: {<<: *model, as: i20}, allocate: {on: i20}]
      - [open: {<<: *model, as: i21}, allocate: {on: i21}]
      - [open: {<<: *model, as: i22}, allocate: {on: i22}]
      - [open: {<<: *model, as: i23}, allocate: {on: i23}]
      - [open: {<<: *model, as: i24}, allocate: {on: i24}]
      - [open: {<<: *model, as: i25}, allocate: {on: i25}]
      - [open: {<<: *model, as: i26}, allocate: {on: i26}]
      - [open: {<<: *model, as: i27}, allocate: {on: i27}]
      - [open: {<<: *model, as: i28}, allocate: {on: i28}]
      - [open: {<<: *model, as: i29}, allocate: {on: i29}]
      - [open: {<<: *model, as: i30}, allocate: {on: i30}]
      - [open: {<<: *model, as: i31}, allocate: {on: i31}]
      - [open: {<<: *model, as: i32}, allocate: {on: i32}]
      - [open: {<<: *model, as: i33}, allocate: {on: i33}]
      - [open: {<<: *model, as: i34}, allocate: {on: i34}]
      - [open: {<<: *model, as: i35}, allocate: {on: i35}]
      - [open: {<<: *model, as: i36}, allocate: {on: i36}]
      - [open: {<<: *model, as: i37}, allocate: {on: i37}]
      - [open: {<<: *model, as: i38}, allocate: {on: i38}]
      - [open: {<<: *model, as: i39}, allocate: {on: i39}]
      - [open: {<<: *model, as: i40}, allocate: {on: i40}]
      - [open: {<<: *model, as: i41}, allocate: {on: i41}]
      - [open: {<<: *model, as: i42}, allocate: {on: i42}]
      - [open: {<<: *model, as: i43}, allocate: {on: i43}]
      - [open: {<<: *model, as: i44}, allocate: {on: i44}]
      - [open: {<<: *model, as: i45}, allocate: {on: i45}]
      - [open: {<<: *model, as: i46}, allocate: {on: i46}]
      - [open: {<<: *model, as: i47}, allocate: {on: i47}]
      - [open: {<<: *model, as: i48}, allocate: {on: i48}]
      - [open: {<<: *model, as: i49}, allocate: {on: i49}]
      - [open: {<<: *model, as: i50}, allocate: {on: i50}]
      - [open: {<<: *model, as: i51}, allocate: {on: i51}]
      - [open: {<<: *model, as: i52}, allocate: {on: i52}]
      - [open: {<<: *model, as: i53}, allocate: {on: i53}]
      - [open: {<<: *model, as: i54}, allocate: {on: i54}]
      - [open: {<<: *model, as: i55}, allocate: {on: i55}]
      - [open: {<<: *model, as: i56}, allocate: {on: i56}]
      - [open: {<<: *model, as: i57}, allocate: {on: i57}]
      - [open: {<<: *model, as: i58}, allocate: {on: i58}]
      - [open: {<<: *model, as: i59}, allocate: {on: i59}]
      - [open: {<<: *model, as: i60}, allocate: {on: i60}]
      - [open: {<<: *model, as: i61}, allocate: {on: i61}]
      - [open: {<<: *model, as: i62}, allocate: {on: i62}]
      - [open: {<<: *model, as: i63}, allocate: {on: i63}]
      - [open: {<<: *model, as: i64}, allocate: {on: i64}]
      - [open: {<<: *model, as: i65}, allocate: {on: i65}]
      - [open: {<<: *model, as: i66}, allocate: {on: i66}]
      - [open: {<<: *model, as: i67}, allocate: {on: i67}]
      - [open: {<<: *model, as: i68}, allocate: {on: i68}]
      - [open: {<<: *model, as: i69}, allocate: {on: i69}]
      - [open: {<<: *model, as: i70}, allocate: {on: i70}]
      - [open: {<<: *model, as: i71}, allocate: {on: i71}]
      - [open: {<<: *model, as: i72}, allocate: {on: i72}]
      - [open: {<<: *model, as: i73}, allocate: {on: i73}]
      - [open: {<<: *model, as: i74}, allocate: {on: i74}]
      - [open: {<<: *model, as: i75}, allocate: {on: i75}]
      - [open: {<<: *model, as: i76}, allocate: {on: i76}]
      - [open: {<<: *model, as: i77}, allocate: {on: i77}]
      - [open: {<<: *model, as: i78}, allocate: {on: i78}]
      - [open: {<<: *model, as: i79}, allocate: {on: i79}]
      - [open: {<<: *model, as: i80}, allocate: {on: i80}]
      - [open: {<<: *model, as: i81}, allocate: {on: i81}]
      - [open: {<<: *model, as: i82}, allocate: {on: i82}]
      - [open: {<<: *model, as: i83}, allocate: {on: i83}]
      - [open: {<<: *model, as: i84}, allocate: {on: i84}]
      - [open: {<<: *model, as: i85}, allocate: {on: i85}]
      - [open: {<<: *model, as: i86}, allocate: {on: i86}]
      - [open: {<<: *model, as: i87}, allocate: {on: i87}]
      - [open: {<<: *model, as: i88}, allocate: {on: i88}]
      - [open: {<<: *model, as: i89}, allocate: {on: i89}]
      - [open: {<<: *model, as: i90}, allocate: {on: i90}]
      - [open: {<<: *model, as: i91}, allocate: {on: i91}]
      - [open: {<<: *model, as: i92}, allocate: {on: i92}]
      - [open: {<<: *model, as: i93}, allocate: {on: i93}]
      - [open: {<<: *model, as: i94}, allocate: {on: i94}]
      - [open: {<<: *model, as: i95}, allocate: {on: i95}]
      - [open: {<<: *model, as: i96}, allocate: {on: i96}]
      - [open: {<<: *model, as: i97}, allocate: {on: i97}]
      - [open: {<<: *model, as: i98}, allocate: {on: i98}]
      - [open: {<<: *model, as: i99}, allocate: {on: i99}]
      - [open: {<<: *model, as: i100}, allocate: {on: i100}]
      - [open: {<<: *model, as: i101}, allocate: {on: i101}]
      - [open: {<<: *model, as: i102}, allocate: {on: i102}]
      - [open: {<<: *model, as: i103}, allocate: {on: i103}]
      - [open: {<<: *model, as: i104}, allocate: {on: i104}]
      - [open: {<<: *model, as: i105}, allocate: {on: i105}]
      - [open: {<<: *model, as: i106}, allocate: {on: i106}]
      - [open: {<<: *model, as: i107}, allocate: {on: i107}]
      - [open: {<<: *model, as: i108}, allocate: {on: i108}]
      - [open: {<<: *model, as: i109}, allocate: {on: i109}]
      - [open: {<<: *model, as: i110}, allocate: {on: i110}]
      - [open: {<<: *model, as: i111}, allocate: {on: i111}]
      - [open: {<<: *model, as: i112}, allocate: {on: i112}]
      - [open: {<<: *model, as: i113}, allocate: {on: i113}]
      - [open: {<<: *model, as: i114}, allocate: {on: i114}]
      - [open: {<<: *model, as: i115}, allocate: {on: i115}]
      - [open: {<<: *model, as: i116}, allocate: {on: i116}]
      - [open: {<<: *model, as: i117}, allocate: {on: i117}]
      - [open: {<<: *model, as: i118}, allocate: {on: i118}]
      - [open: {<<: *model, as: i119}, allocate: {on: i119}]
      - [open: {<<: *model, as: i120}, allocate: {on: i120}]
      - [open: {<<: *model, as: i121}, allocate: {on: i121}]
      - [open: {<<: *model, as: i122}, allocate: {on: i122}]
      - [open: {<<: *model, as: i123}, allocate: {on: i123}]
      - [open: {<<: *model, as: i124}, allocate: {on: i124}]
      - [open: {<<: *model, as: i125}, allocate: {on: i125}]
      - [open: {<<: *model, as: i126}, allocate: {on: i126}]
      - [open: {<<: *model, as: i127}, allocate: {on: i127}]
      - [open: {<<: *model, as: i128}, allocate: {on: i128}]
      - [open: {<<: *model, as: i129}, allocate: {on: i129}]
      - [open: {<<: *model, as: i130}, allocate: {on: i130}]
      - [open: {<<: *model, as: i131}, allocate: {on: i131}]
      - [open: {<<: *model, as: i132}, allocate: {on: i132}]
      - [open: {<<: *model, as: i133}, allocate: {on: i133}]
      - [open: {<<: *model, as: i134}, allocate: {on: i134}]
      - [open: {<<: *model, as: i135}, allocate: {on: i135}]
      - [open: {<<: *model, as: i136}, allocate: {on: i136}]
      - [open: {<<: *model, as: i137}, allocate: {on: i137}]
      - [open: {<<: *model, as: i138}, allocate: {on: i138}]
      - [open: {<<: *model, as: i139}, allocate: {on: i139}]
      - [open: {<<: *model, as: i140}, allocate: {on: i140}]
      - [open: {<<: *model, as: i141}, allocate: {on: i141}]
      - [open: {<<: *model, as: i142}, allocate: {on: i142}]
      - [open: {<<: *model, as: i143}, allocate: {on: i143}]
      - [open: {<<: *model, as: i144}, allocate: {on: i144}]
      - [open: {<<: *model, as: i145}, allocate: {on: i145}]
      - [open: {<<: *model, as: i146}, allocate: {on: i146}]
      - [open: {<<: *model, as: i147}, allocate: {on: i147}]
      - [open: {<<: *model, as: i148}, allocate: {on: i148}]
      - [open: {<<: *model, as: i149}, allocate: {on: i149}]
      - [open: {<<: *model, as: i150}, allocate: {on: i150}]
      - [open: {<<: *model, as: i151}, allocate: {on: i151}]
      - [open: {<<: *model, as: i152}, allocate: {on: i152}]
      - [open: {<<: *model, as: i153}, allocate: {on: i153}]
      - [open: {<<: *model, as: i154}, allocate: {on: i154}]
      - [open: {<<: *model, as: i155}, allocate: {on: i155}]
      - [open: {<<: *model, as: i156}, allocate: {on: i156}]
      - [open: {<<: *model, as: i157}, allocate: {on: i157}]
      - [open: {<<: *model, as: i158}, allocate: {on: i158}]
      - [open: {<<: *model, as: i159}, allocate: {on: i159}]
      - [open: {<<: *model, as: i160}, allocate: {on: i160}]
      - [open: {<<: *model, as: i161}, allocate: {on: i161}]
      - [open: {<<: *model, as: i162}, allocate: {on: i162}]
      - [open: {<<: *model, as: i163}, allocate: {on: i163}]
      - [open: {<<: *model, as: i164}, allocate: {on: i164}]
      - [open: {<<: *model, as: i165}, allocate: {on: i165}]
      - [open: {<<: *model, as: i166}, allocate: {on: i166}]
      - [open: {<<: *model, as: i167}, allocate: {on: i167}]
      - [open: {<<: *model, as: i168}, allocate: {on: i168}]
      - [open: {<<: *model, as: i169}, allocate: {on: i169}]
      - [open: {<<: *model, as: i170}, allocate: {on: i170}]
      - [open: {<<: *model, as: i171}, allocate: {on: i171}]
      - [open: {<<: *model, as: i172}, allocate: {on: i172}]
      - [open: {<<: *model, as: i173}, allocate: {on: i173}]
      - [open: {<<: *model, as: i174}, allocate: {on: i174}]
      - [open: {<<: *model, as: i175}, allocate: {on: i175}]
      - [open: {<<: *model, as: i176}, allocate: {on: i176}]
      - [open: {<<: *model, as: i177}, allocate: {on: i177}]
      - [open: {<<: *model, as: i178}, allocate: {on: i178}]
      - [open: {<<: *model, as: i179}, allocate: {on: i179}]
      - [open: {<<: *model, as: i180}, allocate: {on: i180}]
      - [open: {<<: *model, as: i181}, allocate: {on: i181}]
      - [open: {<<: *model, as: i182}, allocate: {on: i182}]
      - [open: {<<: *model, as: i183}, allocate: {on: i183}]
      - [open: {<<: *model, as: i184}, allocate: {on: i184}]
      - [open: {<<: *model, as: i185}, allocate: {on: i185}]
      - [open: {<<: *model, as: i186}, allocate: {on: i186}]
      - [open: {<<: *model, as: i187}, allocate: {on: i187}]
      - [open: {<<: *model, as: i188}, allocate: {on: i188}]
      - [open: {<<: *model, as: i189}, allocate: {on: i189}]
      - [open: {<<: *model, as: i190}, allocate: {on: i190}]
      - [open: {<<: *model, as: i191}, allocate: {on: i191}]
      - [open: {<<: *model, as: i192}, allocate: {on: i192}]
      - [open: {<<: *model, as: i193}, allocate: {on: i193}]
      - [open: {<<: *model, as: i194}, allocate: {on: i194}]
      - [open: {<<: *model, as: i195}, allocate: {on: i195}]
      - [open: {<<: *model, as: i196}, allocate: {on: i196}]
      - [open: {<<: *model, as: i197}, allocate: {on: i197}]
      - [open: {<<: *model, as: i198}, allocate: {on: i198}]
      - [open: {<<: *model, as: i199}, allocate: {on: i199}]
      - [open: {<<: *model, as: i200}, allocate: {on: i200}]
      - [open: {<<: *model, as: i201}, allocate: {on: i201}]
      - [open: {<<: *model, as: i202}, allocate: {on: i202}]
      - [open: {<<: *model, as: i203}, allocate: {on: i203}]
      - [open: {<<: *model, as: i204}, allocate: {on: i204}]
      - [open: {<<: *model, as: i205}, allocate: {on: i205}]
      - [open: {<<: *model, as: i206}, allocate: {on: i206}]
      - [open: {<<: *model, as: i207}, allocate: {on: i207}]
      - [open: {<<: *model, as: i208}, allocate: {on: i208}]
      - [open: {<<: *model, as: i209}, allocate: {on: i209}]
      - [open: {<<: *model, as: i210}, allocate: {on: i210}]
      - [open: {<<: *model, as: i211}, allocate: {on: i211}]
      - [open: {<<: *model, as: i212}, allocate: {on: i212}]
      - [open: {<<: *model, as: i213}, allocate: {on: i213}]
      - [open: {<<: *model, as: i214}, allocate: {on: i214}]
      - [open: {<<: *model, as: i215}, allocate: {on: i215}]
      - [open: {<<: *model, as: i216}, allocate: {on: i216}]
      - [open: {<<: *model, as: i217}, allocate: {on: i217}]
      - [open: {<<: *model, as: i218}, allocate: {on: i218}]
      - [open: {<<: *model, as: i219}, allocate: {on: i219}]
      - [open: {<<: *model, as: i220}, allocate: {on: i220}]
      - [open: {<<: *model, as: i221}, allocate: {on: i221}]
      - [open: {<<: *model, as: i222}, allocate: {on: i222}]
      - [open: {<<: *model, as: i223}, allocate: {on: i223}]
      - [open: {<<: *model, as: i224}, allocate: {on: i224}]
      - [open: {<<: *model, as: i225}, allocate: {on: i225}]
      - [open: {<<: *model, as: i226}, allocate: {on: i226}]
      - [open: {<<: *model, as: i227}, allocate: {on: i227}]
      - [open: {<<: *model, as: i228}, allocate: {on: i228}]
      - [open: {<<: *model, as: i229}, allocate: {on: i229}]
      - [open: {<<: *model, as: i230}, allocate: {on: i230}]
      - [open: {<<: *model, as: i231}, allocate: {on: i231}]
      - [open: {<<: *model, as: i232}, allocate: {on: i232}]
      - [open: {<<: *model, as: i233}, allocate: {on: i233}]
      - [open: {<<: *model, as: i234}, allocate: {on: i234}]
      - [open: {<<: *model, as: i235}, allocate: {on: i235}]
      - [open: {<<: *model, as: i236}, allocate: {on: i236}]
      - [open: {<<: *model, as: i237}, allocate: {on: i237}]
      - [open: {<<: *model, as: i238}, allocate: {on: i238}]
      - [open: {<<: *model, as: i239}, allocate: {on: i239}]
      - [open: {<<: *model, as: i240}, allocate: {on: i240}]
      - [open: {<<: *model, as: i241}, allocate: {on: i241}]
      - [open: {<<: *model, as: i242}, allocate: {on: i242}]
      - [open: {<<: *model, as: i243}, allocate: {on: i243}]
      - [open: {<<: *model, as: i244}, allocate: {on: i244}]
      - [open: {<<: *model, as: i245}, allocate: {on: i245}]
      - [open: {<<: *model, as: i246}, allocate: {on: i246}]
      - [open: {<<: *model, as: i247}, allocate: {on: i247}]
      - [open: {<<: *model, as: i248}, allocate: {on: i248}]
      - [open: {<<: *model, as: i249}, allocate: {on: i249}]
      - [open: {<<: *model, as: i250}, allocate: {on: i250}]
      - [open: {<<: *model, as: i251}, allocate: {on: i251}]
      - [open: {<<: *model, as: i252}, allocate: {on: i252}]
      - [open: {<<: *model, as: i253}, allocate: {on: i253}]
      - [open: {<<: *model, as: i254}, allocate: {on: i254}]
      - [open: {<<: *model, as: i255}, allocate: {on: i255}]
      - [open: {<<: *model, as: i256}, allocate: {on: i256}]
      - [open: {<<: *model, as: i257}, allocate: {on: i257}]
      - [open: {<<: *model, as: i258}, allocate: {on: i258}]
      - [open: {<<: *model, as: i259}, allocate: {on: i259}]
      - [open: {<<: *model, as: i260}, allocate: {on: i260}]
      - [open: {<<: *model, as: i261}, allocate: {on: i261}]
      - [open: {<<: *model, as: i262}, allocate: {on: i262}]
      - [open: {<<: *model, as: i263}, allocate: {on: i263}]
      - [open: {<<: *model, as: i264}, allocate: {on: i264}]
      - [open: {<<: *model, as: i265}, allocate: {on: i265}]
      - [open: {<<: *model, as: i266}, allocate: {on: i266}]
      - [open: {<<: *model, as: i267}, allocate: {on: i267}]
      - [open: {<<: *model, as: i268}, allocate: {on: i268}]
      - [open: {<<: *model, as: i269}, allocate: {on: i269}]
      - [open: {<<: *model, as: i270}, allocate: {on: i270}]
      - [open: {<<: *model, as: i271}, allocate: {on: i271}]
      - [open: {<<: *model, as: i272}, allocate: {on: i272}]
      - [open: {<<: *model, as: i273}, allocate: {on: i273}]
      - [open: {<<: *model, as: i274}, allocate: {on: i274}]
      - [open: {<<: *model, as: i275}, allocate: {on: i275}]
      - [open: {<<: *model, as: i276}, allocate: {on: i276}]
      - [open: {<<: *model, as: i277}, allocate: {on: i277}]
      - [open: {<<: *model, as: i278}, allocate: {on: i278}]
      - [open: {<<: *model, as: i279}, allocate: {on: i279}]
      - [open: {<<: *model, as: i280}, allocate: {on: i280}]
      - [open: {<<: *model, as: i281}, allocate: {on: i281}]
      - [open: {<<: *model, as: i282}, allocate: {on: i282}]
      - [open: {<<: *model, as: i283}, allocate: {on: i283}]
      - [open: {<<: *model, as: i284}, allocate: {on: i284}]
      - [open: {<<: *model, as: i285}, allocate: {on: i285}]
      - [open: {<<: *model, as: i286}, allocate: {on: i286}]
      - [open: {<<: *model, as: i287}, allocate: {on: i287}]
      - [open: {<<: *model, as: i288}, allocate: {on: i288}]
      - [open: {<<: *model, as: i289}, allocate: {on: i289}]
      - [open: {<<: *model, as: i290}, allocate: {on: i290}]
      - [open: {<<: *model, as: i291}, allocate: {on: i291}]
      - [open: {<<: *model, as: i292}, allocate: {on: i292}]
      - [open: {<<: *model, as: i293}, allocate: {on: i293}]
      - [open: {<<: *model, as: i294}, allocate: {on: i294}]
      - [open: {<<: *model, as: i295}, allocate: {on: i295}]
      - [open: {<<: *model, as: i296}, allocate: {on: i296}]
      - [open: {<<: *model, as: i297}, allocate: {on: i297}]
      - [open: {<<: *model, as: i298}, allocate: {on: i298}]
      - [open: {<<: *model, as: i299}, allocate: {on: i299}]
      - [write: {<<: *f, on: i0, input: 0, fill: 0}, invoke: {on: i0}]
      - [write: {<<: *f, on: i15, input: 0, fill: 15}, invoke: {on: i15}]
      - [write: {<<: *f, on: i16, input: 0, fill: 16}, invoke: {on: i16}]
      - [write: {<<: *f, on: i31, input: 0, fill: 31}, invoke: {on: i31}]
      - [write: {<<: *f, on: i32, input: 0, fill: 32}, invoke: {on: i32}]
      - [write: {<<: *f, on: i63, input: 0, fill: 63}, invoke: {on: i63}]
      - [write: {<<: *f, on: i64, input: 0, fill: 64}, invoke: {on: i64}]
      - [write: {<<: *f, on: i127, input: 0, fill: 127}, invoke: {on: i127}]
      - [write: {<<: *f, on: i128, input: 0, fill: 128}, invoke: {on: i128}]
      - [write: {<<: *f, on: i255, input: 0, fill: 255}, invoke: {on: i255}]
      - [write: {<<: *f, on: i256, input: 0, fill: 256}, invoke: {on: i256}]
      - [write: {<<: *f, on: i299, input: 0, fill: 299}, invoke: {on: i299}]
      - {read: {on: i0, output: 0}, expect: {values: [1]}}
      - {read: {on: i15, output: 0}, expect: {values: [16]}}
      - {read: {on: i16, output: 0}, expect: {values: [17]}}
      - {read: {on: i31, output: 0}, expect: {values: [32]}}
      - {read: {on: i32, output: 0}, expect: {values: [33]}}
      - {read: {on: i63, output: 0}, expect: {values: [64]}}
      - {read: {on: i64, output: 0}, expect: {values: [65]}}
      - {read: {on: i127, output: 0}, expect: {values: [128]}}
      - {read: {on: i128, output: 0}, expect: {values: [129]}}
      - {read: {on: i255, output: 0}, expect: {values: [256]}}
      - {read: {on: i256, output: 0}, expect: {values: [257]}}
      - {read: {on: i299, output: 0}, expect: {values: [300]}}
