// Drives @litertjs/core on its WebAssembly CPU runtime.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { loadAndCompile, loadLiteRt, Tensor } from "@litertjs/core";

import "./browser.js";
import { described, gpuEnvironment, hasGpu, releaseGpu } from "./gpu.js";
import { binding, NoInterpreter, Unsupported } from "./loop/errors.js";
import { serve } from "./loop/serve.js";

// Left to choose, the binding takes another build where Node has relaxed SIMD, whose results
// depend on the processor.
const RUNTIME = "@litertjs/core/wasm/litert_wasm_compat_internal.js";

const LIMITS = [
  {
    what: "element-types",
    types: [
      ...["bool", "string", "int2", "int4", "int8", "int16", "int64"],
      ...["uint4", "uint16", "uint32", "uint64", "complex64", "complex128"],
      ...["float8e4m3fn", "float8e5m2", "bfloat16", "float16", "float64"],
    ],
    source: 'index.d.ts: DType, "the data type of a Tensor", is float32, int32 or uint8',
  },
];

const { resolve } = createRequire(import.meta.url);
const models = new Map();
const handles = new Map();

async function hello() {
  const { name, version } = JSON.parse(readFileSync(resolve("@litertjs/core/package.json")));
  if (Number.parseInt(version) < 2) {
    throw new Error(`this driver is for ${name} 2.0 and later; ${version} has another API`);
  }
  await loadLiteRt(resolve(RUNTIME));
  return {
    binding: name,
    binding_version: version,
    library: resolve(RUNTIME.replace(/\.js$/, ".wasm")),
    routes: ["array"],
    gpu: hasGpu,
    limits: LIMITS,
    notes: "Its own WebAssembly runtime, the compat build.",
  };
}

function end() {
  for (const model of models.values()) {
    if (!model.deleted) {
      model.delete();
    }
  }
  models.clear();
  handles.clear();
}

function modelOf({ on }) {
  if (!models.has(on)) {
    throw new NoInterpreter();
  }
  return models.get(on);
}

async function open(request, buffers) {
  if (request.source === "path") {
    throw new Unsupported("a model is loaded from bytes or a URL");
  }
  if ("share" in request) {
    throw new Unsupported("there is no model object to share");
  }
  if (request.xnnpack === false) {
    throw new Unsupported("XNNPACK is always on");
  }
  const bytes = buffers.modelBytes(request);
  const options =
    "threads" in request ? { cpuOptions: { numThreads: request.threads } } : undefined;
  if (!request.gpu) {
    models.set(request.on, await binding(() => loadAndCompile(bytes, options)));
    return {};
  }
  const onGpu = {
    ...options,
    accelerator: "webgpu",
    environment: await gpuEnvironment(),
    gpuOptions: request.precision ? { precision: request.precision } : {},
  };
  const [model, gpu] = await described(() => binding(() => loadAndCompile(bytes, onGpu)));
  models.set(request.on, model);
  return { gpu };
}

/** The options and the bytes were dropped after the open, and there is no model object. */
function release({ on, what }) {
  if (what === "interpreter") {
    models.delete(on);
  }
}

async function close(request) {
  const model = modelOf(request);
  await binding(() => model.delete());
}

async function counts(request) {
  const model = modelOf(request);
  const inputs = await binding(() => model.getInputDetails());
  const outputs = await binding(() => model.getOutputDetails());
  return { inputs: inputs.length, outputs: outputs.length };
}

async function details(request) {
  const { target } = request;
  if ("handle" in target) {
    return handles.get(target.handle);
  }
  if ("index" in target) {
    throw new Unsupported("only inputs and outputs are described");
  }
  const model = modelOf(request);
  const list = await binding(() =>
    "input" in target ? model.getInputDetails() : model.getOutputDetails(),
  );
  const found = list[target.input ?? target.output];
  if (found === undefined) {
    throw new Unsupported("the binding gives a plain list, and no call takes a position");
  }
  return found;
}

async function handle(request) {
  handles.set(request.name, await details(request));
}

/** The binding's `index` is the position, not the tensor's index, so it is left out. */
async function info(request) {
  const { name, dtype, shape } = await details(request);
  const known = { name, dtype, shape: Array.from(shape) };
  return { info: Object.fromEntries(request.fields.map((field) => [field, known[field]])) };
}

async function signatures(request) {
  const model = modelOf(request);
  const names = async (getDetails) => (await binding(getDetails)).map(({ name }) => name);
  const listed = [];
  for (const [key, runner] of Object.entries(await binding(() => model.signatures))) {
    const inputs = await names(() => runner.getInputDetails());
    const outputs = await names(() => runner.getOutputDetails());
    listed.push([key, { inputs, outputs }]);
  }
  return { signatures: Object.fromEntries(listed) };
}

/**
 * Makes the input tensors, runs `call` on them, and gives the wanted results. Each of `wanted` is
 * the key of an output, and how it is wanted. The results stop before the first output that the
 * binding did not give. Memory is manual, so every tensor is deleted.
 */
async function compute({ on, route }, inputs, wanted, buffers, call) {
  if (wanted.some(([, result]) => result.into || result.dequantize)) {
    throw new Unsupported("results come only as new arrays of the tensor's own type");
  }
  const arrays = inputs.map((input) => buffers.make(route, input));
  const tensors = [];
  const { accelerator, environment } = models.get(on).options ?? {};
  const place = accelerator === "webgpu" ? [environment] : [];
  try {
    for (const [position, array] of arrays.entries()) {
      tensors.push(await binding(() => new Tensor(array, inputs[position].shape, ...place)));
    }
    const outputs = await binding(() => call([...tensors]));
    tensors.push(...Object.values(outputs));

    const results = [];
    for (const [key, result] of wanted) {
      if (outputs[key] === undefined) {
        break;
      }
      results.push(await read(outputs[key], result, buffers));
    }
    return results;
  } finally {
    await binding(() => tensors.forEach((tensor) => tensor.delete()));
  }
}

async function read(tensor, wanted, buffers) {
  const array = await binding(() =>
    tensor.accelerator === "webgpu" ? tensor.data() : tensor.toTypedArray(),
  );
  const { dtype, layout } = tensor.type;
  return buffers.result(wanted, array, { dtype, shape: layout.dimensions });
}

async function run(request, buffers) {
  const model = modelOf(request);
  const wanted = request.outputs.map((result) => [result.position, result]);
  const runModel = (tensors) => model.run(tensors);
  return { tensors: await compute(request, request.inputs, wanted, buffers, runModel) };
}

async function call(request, buffers) {
  const model = modelOf(request);
  const { key, inputs, outputs } = request;
  const results = await compute(
    request,
    Object.values(inputs),
    Object.entries(outputs),
    buffers,
    (tensors) => model.run(key, withKeysOf(inputs, tensors)),
  );
  return { named: withKeysOf(outputs, results) };
}

function withKeysOf(record, values) {
  return Object.fromEntries(Object.keys(record).map((key, position) => [key, values[position]]));
}

await serve({
  hello,
  end,
  asynchronous: true,
  ops: { open, release, close, counts, handle, info, signatures, run, call },
});
releaseGpu();
