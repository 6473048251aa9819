package conformance.driver;

/**
 * For "preconditions" and "impossible" in the handshake: a misuse that the binding's docs forbid,
 * or that no program can commit, and where the docs say so.
 */
public record Misuse(String misuse, String source) {}
