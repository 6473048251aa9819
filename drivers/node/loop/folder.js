// Where files are: in the runner's scratch folder, or on another machine in the driver's own.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

import { Refused, Unsupported } from "./errors.js";

const named = process.env.TFLITE_CONFORMANCE_SCRATCH;

/** The runner's folder for tensor files, unless the driver cannot see it. */
export const scratch =
  named && fs.statSync(named, { throwIfNoEntry: false })?.isDirectory() ? named : undefined;

// Where there is no scratch folder. It exists from a case's first `file` request to its end.
let own;
let isUsed = false;

/** By this name the runner has the folder of a driver that crashed removed by the next one. */
export function nameFolder(name = `tflite-conformance-${randomUUID()}`) {
  own = scratch ? undefined : join(tmpdir(), name);
}

// A spare driver has a folder of the same name as the one at work.
process.on("exit", () => isUsed && removeFolder());

/** Leaves ".." in place, since what it means depends on links. */
function locate(path) {
  return own ? `${own}/${path}` : path;
}

/** What the binding is given for an `open` request. */
export function modelPath(request) {
  const path = locate(request.model);
  return request.relative ? relative(".", path) : path;
}

export function removeFolder() {
  isUsed = false;
  if (own) {
    fs.rmSync(own, { recursive: true, force: true });
  }
}

const CHANGES = new Map(
  Object.entries({
    write,
    truncate: (path) => fs.truncateSync(path),
    remove: (path) => fs.rmSync(path, { recursive: true, force: true }),
    folder: (path) => fs.mkdirSync(path),
    link: (path, { to }) => fs.symlinkSync(to, path),
    "hard-link": (path, { to }) => fs.linkSync(`${dirname(path)}/${to}`, path),
    readonly: (path) => fs.chmodSync(path, 0o400),
  }),
);

function write(path, { data, offset }) {
  const bytes = Buffer.from(data, "base64");
  const file = fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_CREAT);
  try {
    fs.writeSync(file, bytes, 0, bytes.length, offset);
  } finally {
    fs.closeSync(file);
  }
}

export function changeFile(request) {
  if (!own || !CHANGES.has(request.do)) {
    throw new Unsupported(`cannot ${request.do} a file here`);
  }
  const path = locate(request.path);
  try {
    isUsed = true;
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    CHANGES.get(request.do)(path, request);
  } catch (error) {
    throw error.syscall ? new Refused(error.message) : error;
  }
}
