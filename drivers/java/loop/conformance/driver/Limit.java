package conformance.driver;

import java.util.List;

/**
 * For "limits" in the handshake: models that the binding's docs say it does not take. A clean
 * refusal of such a model is then no failure. The protocol reference lists the values of {@code
 * what}, and {@code source} is where the docs say so.
 */
public record Limit(String what, List<String> types, Integer rank, String source) {
  public Limit(String what, String source) {
    this(what, null, null, source);
  }

  public Limit(String what, List<String> types, String source) {
    this(what, types, null, source);
  }
}
