package conformance.driver;

import java.util.concurrent.Callable;

/** Marks the binding's calls: what they throw is a refusal, and anything else a driver's error. */
public final class Binding {
  private static final ThreadLocal<Long> NANOSECONDS = ThreadLocal.withInitial(() -> 0L);

  private Binding() {}

  /** How long this thread's calls have taken since this was last asked. */
  static double takeSeconds() {
    long taken = NANOSECONDS.get();
    NANOSECONDS.set(0L);
    return taken / 1e9;
  }

  /** Makes a call that has a result. */
  public static <T> T get(Callable<T> call) {
    long start = System.nanoTime();
    try {
      return call.call();
    } catch (Unsupported | Refused | NoInterpreter | DriverError fromCallback) {
      throw fromCallback;
    } catch (Exception | VirtualMachineError thrown) {
      dieOfNativeFault(thrown);
      throw new Refused(thrown);
    } finally {
      NANOSECONDS.set(NANOSECONDS.get() + System.nanoTime() - start);
    }
  }

  /** The JVM turns a fault in mapped memory into an error, which a binding may wrap as its own. */
  private static void dieOfNativeFault(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof InternalError || cause instanceof StackOverflowError) {
        thrown.printStackTrace();
        Runtime.getRuntime().halt(1);
      }
    }
  }

  /** Makes a call that has no result. */
  public static void run(Runnable call) {
    get(
        () -> {
          call.run();
          return null;
        });
  }

  /** Runs the driver's own code from inside a binding's call, without blaming the binding. */
  public static <T> T callback(Callable<T> driverCode) {
    try {
      return driverCode.call();
    } catch (Unsupported | Refused | NoInterpreter answer) {
      throw answer;
    } catch (Exception | OutOfMemoryError thrown) {
      throw new DriverError(thrown);
    }
  }

  private static final class DriverError extends RuntimeException {
    private static final long serialVersionUID = 1;

    DriverError(Throwable cause) {
      super(cause);
    }
  }
}
