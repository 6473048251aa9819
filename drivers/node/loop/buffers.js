// The caller's buffers: made between guards, held by name, and read back.

import { Unsupported } from "./errors.js";
import { decode, encode } from "./wire.js";

export const FILLER = 0xa5;
const GUARD_LENGTH = 64;

const ARRAY_TYPES = {
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
};

function bytesOf(array) {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

function copySeconds(bytes) {
  const block = new Uint8Array(bytes.length);
  const once = () => {
    const start = performance.now();
    block.set(bytes);
    return (performance.now() - start) / 1000;
  };
  return Math.min(once(), once(), once());
}

/** Every array here is already a window, since it lies between guards. */
function arrayType(route, { dtype, layout }) {
  if (route !== "array" && route !== "bytes") {
    throw new Unsupported(`the route ${route}`);
  }
  if (layout && layout !== "window") {
    throw new Unsupported(`a typed array cannot be ${layout}`);
  }
  const type = route === "bytes" && dtype !== "string" ? Uint8Array : ARRAY_TYPES[dtype];
  if (!type) {
    throw new Unsupported(`JavaScript has no typed array of ${dtype}`);
  }
  return type;
}

export class Buffers {
  #held = new Map();
  #blocks = [];
  #inputNames = new Map();
  #watched = [];
  #unread;

  /** The typed array that a request's buffer describes. */
  make(route, buffer) {
    const array = this.#make(route, buffer);
    if (this.#inputNames.has(buffer)) {
      const name = this.#inputNames.get(buffer);
      this.#watched.push({ name, array, before: Buffer.from(bytesOf(array)) });
    }
    return array;
  }

  /** Has the inputs of this request compared, by `takeChanges`, with what they were when made. */
  watch({ buffer, inputs = [], runs = [] }) {
    for (const [label, input] of Object.entries(buffer ? { buffer } : inputs)) {
      this.#inputNames.set(input, `input ${label}`);
    }
    runs.forEach((run) => this.watch(run));
  }

  takeChanges() {
    this.#inputNames.clear();
    // An array whose memory has been transferred is empty.
    const isIntact = ({ array, before }) =>
      array.byteLength === before.length && (before.length === 0 || before.equals(bytesOf(array)));
    return this.#watched
      .splice(0)
      .filter((input) => !isIntact(input))
      .map(({ name }) => ({ what: "buffer", detail: name }));
  }

  /** Waits for `work`, and only then reads the results that it has taken. */
  async readingAfter(work) {
    const unread = (this.#unread = []);
    const done = await work().finally(() => (this.#unread = undefined));
    unread.forEach((read) => read());
    return done;
  }

  #make(route, buffer) {
    const ArrayType = arrayType(route, buffer);
    const { dtype, shape, bytes } = decode(buffer);
    if (buffer.reuse !== undefined) {
      const held = this.#held.get(buffer.reuse);
      bytes.copy(bytesOf(held.array));
      this.#hold(buffer.hold, held);
      return held.array;
    }
    const block = Buffer.alloc(bytes.length + 2 * GUARD_LENGTH, FILLER);
    bytes.copy(block, GUARD_LENGTH);
    this.#blocks.push(block);

    const length = bytes.length / ArrayType.BYTES_PER_ELEMENT;
    const array = new ArrayType(block.buffer, GUARD_LENGTH, length);
    this.#hold(buffer.hold, { array, dtype, shape });
    return array;
  }

  /** The tensor of a reply, for a typed array that the binding returned or filled. */
  result(wanted, array, { dtype, shape } = {}) {
    this.#hold(wanted.hold, { array, dtype, shape });
    const tensor = {};
    const read = () => Object.assign(tensor, encode({ dtype, shape, bytes: bytesOf(array) }));
    if (!this.#unread) {
      return read();
    }
    this.#unread.push(read);
    return tensor;
  }

  /** The model of an `open` request. */
  modelBytes({ model, hold }) {
    return this.make("bytes", { dtype: "uint8", file: model, hold });
  }

  echo({ buffer, timed }) {
    if (buffer.strings) {
      return { tensor: encode(decode(buffer)) };
    }
    const bytes = this.make("bytes", { ...buffer, layout: undefined });
    return {
      tensor: this.result({}, bytes, buffer),
      ...(timed && { seconds: copySeconds(bytes) }),
    };
  }

  recall(name) {
    const { array, dtype, shape } = this.#held.get(name);
    return encode({ dtype, shape, bytes: bytesOf(array) });
  }

  scribble(name) {
    bytesOf(this.#held.get(name).array).fill(FILLER);
  }

  forget() {
    this.#held.clear();
  }

  /** The guards of the buffers made since the last call, which are then let go. */
  takeGuards() {
    const guards = this.#blocks
      .splice(0)
      .flatMap((block) => [block.subarray(0, GUARD_LENGTH), block.subarray(-GUARD_LENGTH)]);
    return guards.length > 0 ? Buffer.concat(guards).toString("base64") : undefined;
  }

  #hold(name, buffer) {
    if (name !== undefined) {
      this.#held.set(name, buffer);
    }
  }
}
