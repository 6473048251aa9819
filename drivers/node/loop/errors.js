/** The binding gave a catchable error. */
export class Refused extends Error {}

/** The request names an interpreter whose open was refused, so the binding cannot be asked. */
export class NoInterpreter extends Error {
  constructor() {
    super("the open was refused, and left no interpreter");
  }
}

/** The binding has no public call for a request, or JavaScript cannot make such a buffer. */
export class Unsupported extends Error {}

let milliseconds = 0;

/** How long the binding's calls have taken since this was last asked. */
export function takeSeconds() {
  const seconds = milliseconds / 1000;
  milliseconds = 0;
  return seconds;
}

/** Makes one of the binding's calls: what it throws is a refusal, not the driver's error. */
export async function binding(call) {
  const start = performance.now();
  try {
    return await call();
  } catch (thrown) {
    if (thrown instanceof Unsupported || thrown instanceof NoInterpreter) {
      throw thrown;
    }
    // A trap, an abort or Emscripten's exit is a crash: it leaves the module in any state.
    if (thrown instanceof WebAssembly.RuntimeError || thrown?.name === "ExitStatus") {
      console.error(thrown);
      process.exit(1);
    }
    throw new Refused(thrown?.message ?? String(thrown), { cause: thrown });
  } finally {
    milliseconds += performance.now() - start;
  }
}
