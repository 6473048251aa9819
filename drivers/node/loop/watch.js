// What a binding has changed in the process.

import { realpathSync } from "node:fs";

// In an array, since the compiler would work constants out in advance.
const OPERANDS = new Float64Array([1, 1e-30, Number.MIN_VALUE]);

function settings() {
  const [one, small, least] = OPERANDS;
  const kept = [least * one !== 0, one + small === one, one - small === one, -one - small === -one];
  return { "working folder": workingFolder(), "floating-point mode": kept.join() };
}

/** `process.cwd()` does not see what native code does. */
function workingFolder() {
  try {
    return realpathSync.native(".");
  } catch {
    return undefined; // It has been removed.
  }
}

export class ProcessWatch {
  #settings = settings();
  #environment = { ...process.env };

  /** Since the last call. */
  changes() {
    const [old, oldEnvironment] = [this.#settings, this.#environment];
    [this.#settings, this.#environment] = [settings(), { ...process.env }];
    const changes = differing(old, this.#settings).map((what) => ({ what }));
    // The values may be secrets.
    const detail = differing(oldEnvironment, this.#environment).sort().join(", ");
    return detail ? [...changes, { what: "environment", detail }] : changes;
  }
}

function differing(one, other) {
  return Object.keys({ ...one, ...other }).filter((key) => one[key] !== other[key]);
}
