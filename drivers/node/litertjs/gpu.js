// WebGPU under Node, from npm's `webgpu`, which is installed only when the GPU is asked for.

import * as litert from "@litertjs/core";

import { Unsupported } from "./loop/errors.js";

const webgpu = await import("webgpu").catch((error) => {
  if (error.code !== "ERR_MODULE_NOT_FOUND") {
    throw error;
  }
});
export const hasGpu = webgpu !== undefined;

// The runtime says only in its log why it declines an operator. It takes this function as it loads.
let log;
const { error } = console;
console.error = (...words) => {
  log?.push(words.join(" "));
  error(...words);
};

let environment;

/** Made at the first use, so that the default environment stays that of the CPU. */
export async function gpuEnvironment() {
  if (!environment) {
    Object.assign(globalThis, webgpu.globals);
    const navigator = { gpu: webgpu.create([]) };
    Object.defineProperty(globalThis, "navigator", { value: navigator, configurable: true });
    environment = await litert.Environment.create();
  }
  if (!environment.webGpuDevice) {
    throw new Unsupported("no GPU adapter was found");
  }
  return environment;
}

/** Dawn would keep the process alive. */
export function releaseGpu() {
  environment?.webGpuDevice?.destroy();
  delete globalThis.navigator;
}

/** Gives the model that `compile` makes, and the `gpu` key of the reply. */
export async function described(compile) {
  const lines = (log = []);
  const model = await compile().finally(() => (log = undefined));
  const complaint = /not supported by GPU delegate:\n(.*?)\n\S+ operations will run/s;
  const reasons = complaint.exec(lines.join("\n"))?.[1].matchAll(/^(?:CUSTOM )?(\S+): (.+)$/gm);
  // Without JSPI, the binding runs all of a model on the CPU if the GPU declines any of it.
  const isTaken = model.options.accelerator === "webgpu" && model.isFullyAccelerated;
  const { description } = environment.webGpuDevice.adapterInfo;
  const gpu = {
    adapter: description,
    outputs: isTaken ? [...model.getOutputDetails().keys()] : [],
    declined: Array.from(reasons ?? [], ([, operator, reason]) => ({ operator, reason })),
  };
  return [model, gpu];
}
