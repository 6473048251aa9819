package conformance.driver;

/** The request names an interpreter whose open was refused, so the binding cannot be asked. */
public final class NoInterpreter extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NoInterpreter() {
    super("the open was refused, and left no interpreter");
  }
}
