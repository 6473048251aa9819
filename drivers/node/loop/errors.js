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

/** Makes one of the binding's calls: what it throws is a refusal, not the driver's error. */
export async function binding(call) {
  try {
    return await call();
  } catch (thrown) {
    if (thrown instanceof Unsupported || thrown instanceof NoInterpreter) {
      throw thrown;
    }
    // A trap or an abort is WebAssembly's crash: it leaves the module's memory in any state.
    if (thrown instanceof WebAssembly.RuntimeError) {
      console.error(thrown);
      process.exit(1);
    }
    throw new Refused(thrown?.message ?? String(thrown), { cause: thrown });
  }
}
