// Collecting garbage, and measuring what is left.

import { once } from "node:events";
import { existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";

import { FILLER } from "./buffers.js";
import { cHeapBytes, countsCHeap } from "./c-heap.js";

const LARGEST_CHURNED_BLOCK = 2 ** 18;
const MAPPINGS = "/proc/self/smaps";
const MAPPING = /^(\w+)-(\w+) (\S+) [^]*?^Rss: +(\d+)/gm;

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
  // Another thread frees array buffers, and the next collection waits for it.
  collectGarbage();
  const { rss, heapUsed, arrayBuffers } = process.memoryUsage();
  return {
    memory: {
      resident: rss,
      // V8's compilers take and give back tens of megabytes, which can hide a leak in `resident`.
      allocated: heapUsed + (countsCHeap() ? cHeapBytes() : arrayBuffers) + webAssemblyBytes(),
      files: count("/proc/self/fd"),
      threads: count("/proc/self/task"),
    },
  };
}

/** The pages in use of each WebAssembly memory, which V8 puts before a guard of gigabytes. */
function webAssemblyBytes() {
  const text = existsSync(MAPPINGS) ? readFileSync(MAPPINGS, "utf8") : "";
  let [total, previous] = [0, 0];
  for (const [, start, end, access, kilobytes] of text.matchAll(MAPPING)) {
    if (access === "---p" && parseInt(end, 16) - parseInt(start, 16) >= 2 ** 32) {
      total += previous;
    }
    previous = access === "rw-p" ? kilobytes * 1024 : 0;
  }
  return total;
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
