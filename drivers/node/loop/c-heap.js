// The bytes in use in glibc's heap, by the optional package koffi. Node has no call for them.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const MAPPINGS = "/proc/self/maps";
const [MAPPED, IN_USE] = [4, 7];
const require = createRequire(import.meta.url);

let counters;

/** glibc has had this file name since 2.34. */
export function countsCHeap() {
  try {
    require.resolve("koffi");
  } catch {
    return false;
  }
  return existsSync(MAPPINGS) && readFileSync(MAPPINGS, "utf8").includes("/libc.so.6");
}

export function cHeapBytes() {
  counters ??= findCounters();
  const heaps = counters.map((count) => count().counts);
  return heaps.reduce((total, heap) => total + Number(heap[MAPPED]) + Number(heap[IN_USE]), 0);
}

/**
 * Under --heap-check there are two C heaps. Linked code gets the checking allocator's, whose
 * functions are found only by their version, and a lookup by name gets glibc's own.
 */
function findCounters() {
  const koffi = require("koffi");
  const libc = koffi.load("libc.so.6");
  const found = [
    libc.func("void *dlsym(void *, const char *)")(null, "mallinfo2"),
    libc.func("void *dlvsym(void *, const char *, const char *)")(null, "mallinfo2", "GLIBC_2.33"),
  ];
  const distinct = new Map(found.filter(Boolean).map((each) => [koffi.address(each), each]));
  const counts = koffi.struct("mallinfo2", { counts: koffi.array("size_t", 10) });
  const counter = koffi.proto("counter", counts, []);
  return [...distinct.values()].map((address) => koffi.decode(address, counter));
}
