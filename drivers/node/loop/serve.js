// The protocol loop: framing, statuses, and the requests that need no binding.

import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { Buffers, FILLER } from "./buffers.js";
import { NoInterpreter, Refused, Unsupported } from "./errors.js";

const PROTOCOL = 1;
const LARGEST_CHURNED_BLOCK = 2 ** 18;

/**
 * Answers requests until stdin closes.
 *
 * `adapter.hello()` loads the binding and gives the handshake. `adapter.ops` has a function for
 * each op, from the request and a `Buffers` to the keys of the reply. `adapter.end()` closes what
 * a case has left open. Any of them may be async.
 */
export async function serve(adapter) {
  const buffers = new Buffers();
  const ops = new Map(Object.entries({ ...adapter.ops, ...commonOps(adapter) }));
  let skipping = false;

  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const reply =
      skipping && request.op !== "end"
        ? { status: "unsupported", message: "an earlier request of this case was not carried out" }
        : await answer(ops, request, buffers);
    skipping = request.op !== "end" && ["unsupported", "error"].includes(reply.status);

    const text = JSON.stringify({ n: request.n, ...reply, guards: buffers.takeGuards() });
    await new Promise((flushed) => process.stdout.write(`\n@@tflc ${text}\n`, flushed));
  }
}

async function answer(ops, request, buffers) {
  try {
    if (!ops.has(request.op)) {
      throw new Unsupported(`no call for ${request.op}`);
    }
    return { status: "ok", ...(await ops.get(request.op)(request, buffers)) };
  } catch (error) {
    if (error instanceof Refused) {
      return { status: "refused", message: error.message };
    }
    if (error instanceof NoInterpreter) {
      return { status: "refused", message: error.message, no_interpreter: true };
    }
    if (error instanceof Unsupported) {
      return { status: "unsupported", message: error.message };
    }
    console.error(error);
    return { status: "error", message: String(error) };
  }
}

function commonOps(adapter) {
  return {
    hello: async () => ({
      hello: { protocol: PROTOCOL, ops: Object.keys(adapter.ops), ...(await adapter.hello()) },
    }),
    echo: ({ buffer }, buffers) => ({ tensor: buffers.echo(buffer) }),
    recall: ({ name }, buffers) => ({ tensor: buffers.recall(name) }),
    scribble: ({ name }, buffers) => buffers.scribble(name),
    collect,
    async end(_request, buffers) {
      buffers.forget();
      await adapter.end();
    },
  };
}

let collectGarbage;

async function collect() {
  setFlagsFromString("--expose-gc");
  collectGarbage ??= runInNewContext("gc");

  collectGarbage();
  // Finalizers run in a later turn of the event loop.
  await setImmediate();
  for (let size = 16; size <= LARGEST_CHURNED_BLOCK; size += size >> 2) {
    Array.from({ length: 4 }, () => Buffer.alloc(size, FILLER));
  }
  collectGarbage();
}
