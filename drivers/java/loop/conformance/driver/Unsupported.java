package conformance.driver;

/** The binding has no public call for a request, or Java cannot make such a buffer. */
public final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unsupported(String missing) {
    super(missing);
  }
}
