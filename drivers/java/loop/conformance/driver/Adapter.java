package conformance.driver;

import java.util.Map;

/** What the protocol loop needs from the code that is particular to one binding. */
public interface Adapter {
  /** Loads the binding, and gives the keys of the handshake other than "protocol". */
  Map<String, Object> hello() throws Exception;

  /**
   * Makes the binding's calls for a request, each through {@link Binding}, and gives the keys of
   * the reply. Several threads may call it at once, each for an interpreter of its own.
   *
   * @throws Unsupported if the binding has no public call for the request
   */
  Map<String, Object> perform(Request request) throws Exception;

  /** Closes what the case has left open, and forgets all names. */
  void end();
}
