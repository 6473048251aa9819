package conformance.driver;

/** The binding gave a catchable error. */
public final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** For a binding that reports errors by status. {@link Binding} deals with exceptions. */
  public Refused(String message) {
    super(message);
  }

  Refused(Throwable cause) {
    super(cause);
  }
}
