package conformance.driver;

import java.util.Map;

/** An object that a caller passes to the binding or gets from it. {@link Request} makes them. */
public interface CallerBuffer {
  byte FILLER = (byte) 0xA5;

  /** The array, boxed scalar or NIO buffer itself. */
  Object value();

  /** What it contains now, as the tensor of a reply. */
  Map<String, Object> encode();

  /** A copy of its bytes, or of each of its strings. */
  byte[][] contents();

  /** Overwrites it by ordinary writes. */
  void scribble();

  /** What now stands on each side of it, where it is part of a larger block. */
  default byte[] guards() {
    return new byte[0];
  }
}
