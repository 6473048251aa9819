package conformance.driver;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/** A buffer of one of the four "-buffer" routes, between guards in a block of its own. */
final class NioBuffer implements CallerBuffer {
  private static final int GUARD_LENGTH = 64;
  private static final Set<String> LAYOUTS =
      Set.of("", "big-endian", "unaligned", "readonly", "window", "unrewound");

  private final String dtype;
  private final int[] shape;
  private final String layout;
  private final ByteBuffer block;
  private final int start;
  private final int length;
  private final Buffer value;
  private final int firstPosition;

  NioBuffer(Payload payload, String route, String layout) {
    if (payload.strings() != null) {
      throw new Unsupported("a buffer cannot hold strings");
    }
    if (!LAYOUTS.contains(layout)) {
      throw new Unsupported("a buffer cannot be " + layout);
    }
    this.dtype = payload.dtype();
    this.shape = payload.shape();
    this.layout = layout;
    this.start = GUARD_LENGTH + (layout.equals("unaligned") ? 1 : 0);
    this.length = payload.bytes().length;

    int size = start + length + GUARD_LENGTH;
    block =
        route.startsWith("direct-") ? ByteBuffer.allocateDirect(size) : ByteBuffer.allocate(size);
    block.put(0, filler(start));
    block.put(start, inStoredOrder(payload.bytes()));
    block.put(start + length, filler(GUARD_LENGTH));
    value = present(route.endsWith("typed-buffer"));
    firstPosition = value.position();
  }

  void refill(Payload payload) {
    if (value.isReadOnly()) {
      throw new Unsupported("a read-only buffer cannot be changed");
    }
    block.put(start, inStoredOrder(payload.bytes()));
    value.position(firstPosition);
  }

  private Buffer present(boolean typed) {
    ByteBuffer bytes = layout.equals("window") ? block.duplicate() : block.slice(start, length);
    if (layout.equals("readonly")) {
      bytes = bytes.asReadOnlyBuffer();
    }
    bytes.order(layout.equals("big-endian") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);

    Buffer buffer = typed ? Element.of(dtype).view(bytes) : bytes;
    if (layout.equals("window")) {
      int width = typed ? Element.width(dtype) : 1;
      buffer.position(start / width).limit((start + length) / width);
    } else if (layout.equals("unrewound")) {
      buffer.position(buffer.limit());
    }
    return buffer;
  }

  /** Swaps between the wire's byte order and the buffer's, in either direction. */
  private byte[] inStoredOrder(byte[] bytes) {
    if (!layout.equals("big-endian")) {
      return bytes;
    }
    int width = Element.width(dtype) / (dtype.startsWith("complex") ? 2 : 1);
    byte[] swapped = new byte[bytes.length];
    for (int number = 0; number < bytes.length; number += width) {
      for (int i = 0; i < width; i++) {
        swapped[number + i] = bytes[number + width - 1 - i];
      }
    }
    return swapped;
  }

  static byte[] filler(int length) {
    byte[] bytes = new byte[length];
    Arrays.fill(bytes, FILLER);
    return bytes;
  }

  @Override
  public Buffer value() {
    return value;
  }

  @Override
  public Map<String, Object> encode() {
    return new Payload(dtype, shape, contents()[0], null).encode();
  }

  @Override
  public byte[][] contents() {
    byte[] bytes = new byte[length];
    block.get(start, bytes);
    return new byte[][] {inStoredOrder(bytes)};
  }

  @Override
  public void scribble() {
    if (value.isReadOnly()) {
      throw new Refused("the buffer is read-only");
    }
    block.put(start, filler(length));
  }

  @Override
  public byte[] guards() {
    byte[] guards = new byte[2 * GUARD_LENGTH];
    block.get(start - GUARD_LENGTH, guards, 0, GUARD_LENGTH);
    block.get(start + length, guards, GUARD_LENGTH, GUARD_LENGTH);
    return guards;
  }
}
