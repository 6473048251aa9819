// Tensors to and from their wire form.

import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { scratch } from "./folder.js";

const INLINE_BYTES = 2 ** 20;

/** A request's buffer as `bytes`, or else as `strings`, a list of byte arrays. */
export function decode({ dtype, shape, data, file, strings }) {
  if (strings) {
    return { dtype, shape, strings: strings.map((text) => Buffer.from(text, "base64")) };
  }
  return { dtype, shape, bytes: file ? readFileSync(file) : Buffer.from(data, "base64") };
}

export function encode({ dtype, shape, bytes, strings }) {
  const described = { dtype, shape: shape && Array.from(shape) };
  if (strings) {
    return { ...described, strings: strings.map((text) => Buffer.from(text).toString("base64")) };
  }
  if (bytes.length <= INLINE_BYTES || !scratch) {
    return { ...described, data: bytes.toString("base64") };
  }
  const file = join(scratch, `${randomUUID()}.bin`);
  writeFileSync(file, bytes);
  return { ...described, file };
}
