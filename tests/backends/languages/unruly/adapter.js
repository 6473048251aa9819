// A binding that changes its input, refuses to allocate, and traps as it invokes.

import { binding } from "./loop/errors.js";
import { serve } from "./loop/serve.js";

const shared = new Float32Array(1);

function unrulyRefusal() {
  throw new Error("no");
}

await serve({
  hello: () => ({ binding: "unruly", routes: ["array"] }),
  end() {},
  asynchronous: true,
  ops: {
    open() {},
    write: (request, buffers) => void buffers.make("array", request.buffer).fill(1),
    allocate: () => binding(unrulyRefusal),
    invoke: () => binding(() => Promise.reject(new WebAssembly.RuntimeError("unreachable"))),
    /** Each run gives the same array, which ends with the count of the runs. */
    async run({ inputs, outputs }, buffers) {
      await new Promise((later) => setTimeout(later, 5 * inputs.length));
      await binding(() => (inputs.length === 0 ? unrulyRefusal() : shared[0]++));
      return { tensors: [buffers.result(outputs[0], shared)] };
    },
  },
});
