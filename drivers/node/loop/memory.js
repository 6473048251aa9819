// Collecting garbage, and measuring what is left.

import { once } from "node:events";
import { existsSync, openSync, readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";

import { FILLER } from "./buffers.js";

const LARGEST_CHURNED_BLOCK = 2 ** 18;

let collectGarbage;

export async function collect() {
  setFlagsFromString("--expose-gc");
  collectGarbage ??= runInNewContext("gc");

  collectGarbage();
  // Finalizers run in a later turn of the event loop.
  await setImmediate();
  for (let size = 16; size <= LARGEST_CHURNED_BLOCK; size += size >> 2) {
    Array.from({ length: 4 }, () => Buffer.alloc(size, FILLER));
  }
  collectGarbage();
  const resident = process.memoryUsage.rss();
  return { memory: { resident, files: count("/proc/self/fd"), threads: count("/proc/self/task") } };
}

export async function plant({ what }) {
  if (what === "thread") {
    const worker = new Worker("setInterval(() => {}, 2 ** 30)", { eval: true });
    await once(worker, "online");
    worker.unref();
  } else {
    openSync(process.execPath);
  }
}

function count(folder) {
  return existsSync(folder) ? readdirSync(folder).length : undefined;
}
