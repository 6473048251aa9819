// The protocol loop: framing, statuses, and the requests that need no binding.

import { createInterface } from "node:readline";

import { Buffers } from "./buffers.js";
import { NoInterpreter, Refused, takeSeconds, Unsupported } from "./errors.js";
import { changeFile, modelPath, nameFolder, removeFolder, scratch } from "./folder.js";
import { collect, plant } from "./memory.js";
import { ProcessWatch } from "./watch.js";

const PROTOCOL = 1;
// JavaScript's threads share no objects, so there is neither `thread` nor `together`.
// Nor `allocations`: the JIT compilers' share of the C heap would pass for a small leak.
const EXTENSIONS = ["reuse", "relative", "memory", "plant", "watch"];
const TIMED = ["write", "invoke", "read", "run", "call"];

/**
 * Answers requests until stdin closes.
 *
 * `adapter.hello()` loads the binding and gives the handshake. `adapter.ops` has a function for
 * each op, from the request and a `Buffers` to the keys of the reply. `adapter.end()` closes what
 * a case has left open. Any of them may be async. `adapter.asynchronous` says that the binding's
 * own run gives a promise, so that runs can overlap.
 */
export async function serve(adapter) {
  const buffers = new Buffers();
  const declared = { ...adapter.ops, ...(adapter.asynchronous && { overlap }) };
  const ops = new Map(Object.entries({ ...declared, ...commonOps(adapter, declared) }));
  let skipping = false;
  let processWatch;

  async function overlap({ runs, stack }) {
    const begin = (run) => answer(ops, { op: "run", stack, ...run }, buffers);
    // Node would exit if it had only a promise to wait for, and that must be a hang.
    const alive = setInterval(() => {}, 2 ** 30);
    const replies = await buffers.readingAfter(() => Promise.all(runs.map(begin)));
    clearInterval(alive);
    return { runs: replies };
  }

  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const reply =
      skipping && request.op !== "end"
        ? { status: "unsupported", message: "an earlier request of this case was not carried out" }
        : await answer(ops, request, buffers);
    skipping = request.op !== "end" && ["unsupported", "error"].includes(reply.status);

    processWatch ??= new ProcessWatch();
    const changed = request.op === "end" ? processWatch.changes() : buffers.takeChanges();
    const text = JSON.stringify({
      n: request.n,
      ...reply,
      guards: buffers.takeGuards(),
      ...(changed.length > 0 && { changed }),
    });
    await new Promise((flushed) => process.stdout.write(`\n@@tflc ${text}\n`, flushed));
  }
}

async function answer(ops, request, buffers) {
  try {
    if (!ops.has(request.op)) {
      throw new Unsupported(`no call for ${request.op}`);
    }
    if (request.op === "hello") {
      nameFolder(request.folder);
    }
    if (request.op === "open") {
      request.model = modelPath(request);
    }
    if (request.watch) {
      buffers.watch(request);
    }
    takeSeconds();
    const reply = await ops.get(request.op)(request, buffers);
    const seconds = TIMED.includes(request.op) ? takeSeconds() : undefined;
    return { status: "ok", seconds, ...reply };
  } catch (error) {
    if (error instanceof Refused) {
      if (request.stack) {
        console.error(error.cause ?? error);
      }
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

function commonOps(adapter, declared) {
  return {
    hello: async () => ({
      hello: {
        protocol: PROTOCOL,
        ops: Object.keys(declared),
        extensions: EXTENSIONS,
        ...(scratch ? {} : { remote: true, platform: `${process.platform}-${process.arch}` }),
        ...(await adapter.hello()),
      },
    }),
    echo: (request, buffers) => buffers.echo(request),
    recall: ({ name }, buffers) => ({ tensor: buffers.recall(name) }),
    scribble: ({ name }, buffers) => buffers.scribble(name),
    collect,
    plant,
    file: changeFile,
    async end(_request, buffers) {
      buffers.forget();
      await adapter.end();
      removeFolder();
    },
  };
}
