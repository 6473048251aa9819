// The protocol loop: framing, statuses, and the requests that need no binding.

import { createInterface } from "node:readline";

import { Buffers } from "./buffers.js";
import { NoInterpreter, Refused, takeSeconds, Unsupported } from "./errors.js";
import { changeFile, emptyFolder, modelPath, scratch } from "./folder.js";
import { collect, plant } from "./memory.js";

const PROTOCOL = 1;
// JavaScript's threads share no objects, so there is neither `thread` nor `together`.
const EXTENSIONS = ["reuse", "relative", "memory", "plant"];
const TIMED = ["invoke", "run", "call"];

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
    if (request.op === "open") {
      request.model = modelPath(request);
    }
    takeSeconds();
    const reply = await ops.get(request.op)(request, buffers);
    const seconds = TIMED.includes(request.op) ? takeSeconds() : undefined;
    return { status: "ok", seconds, ...reply };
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
      hello: {
        protocol: PROTOCOL,
        ops: Object.keys(adapter.ops),
        extensions: EXTENSIONS,
        ...(scratch ? {} : { remote: true, platform: `${process.platform}-${process.arch}` }),
        ...(await adapter.hello()),
      },
    }),
    echo: ({ buffer }, buffers) => ({ tensor: buffers.echo(buffer) }),
    recall: ({ name }, buffers) => ({ tensor: buffers.recall(name) }),
    scribble: ({ name }, buffers) => buffers.scribble(name),
    collect,
    plant,
    file: changeFile,
    async end(_request, buffers) {
      buffers.forget();
      await adapter.end();
      emptyFolder();
    },
  };
}
