// Turns the suite's requests into calls on your binding.
//
// Check nothing and repair nothing: pass on each index, shape and type as the request gives it.
// Make each of the binding's calls through `binding` of loop/errors.js, so that what it throws
// counts as a refusal, and keep your own code outside it. Throw `Unsupported` where it has no call
// for a request, as for a position past the end of a plain array, and `NoInterpreter` for a name
// whose open was refused.

import { serve } from "./loop/serve.js";

await serve({
  async hello() {
    // TODO: load the binding. process.env.TFLITE_C_LIBRARY names a C library.
    // The routes are "array" for typed arrays, and "bytes" for untyped memory.
    // TODO: declare what the binding's docs rule out, each with its source. For example:
    //
    //   { what: "element-types", types: ["float16"], source: "README, Supported types" }
    //   { misuse: "use-after-close", source: "delete: the model must not be used again" }
    return { binding: "my-binding", routes: ["array"], limits: [], preconditions: [] };
  },

  // TODO: answer `open`, then `run` or else `allocate`, `write`, `invoke` and `read`:
  //
  //   async open(request, buffers) {
  //     const bytes = buffers.modelBytes(request);
  //     interpreters.set(request.on, await binding(() => new Interpreter(bytes)));
  //   },
  //   async write(request, buffers) {
  //     const array = buffers.make(request.route, request.buffer);
  //     await binding(() => tensor(request).write(array));
  //   },
  //   async read(request, buffers) {
  //     const array = await binding(() => tensor(request).read());
  //     return { tensor: buffers.result(request, array) };
  //   },
  ops: {},

  // TODO: true if the binding's own run gives a promise. Runs are then made to overlap.
  asynchronous: false,

  end() {
    // TODO: close each interpreter that the case has not closed, and forget all names.
  },
});
