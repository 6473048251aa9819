// The least of a web worker that LiteRT.js needs in order to load under Node.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";

globalThis.self = globalThis;
globalThis.GPUBuffer = class {};

globalThis.importScripts = (path) => {
  const source = `${readFileSync(path, "utf8")}\nreturn ModuleFactory;`;
  const script = compileFunction(source, ["require", "__dirname"], { filename: path });
  globalThis.ModuleFactory = script(createRequire(path), dirname(path));
};
