package conformance.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** An array with one level for each dimension, or a boxed scalar. */
final class JavaArray implements CallerBuffer {
  private final String dtype;
  private final int[] shape;
  private final Object array;

  /** The innermost arrays, which hold the elements. A scalar has one row of one. */
  private final List<Object> rows = new ArrayList<>();

  /** An array of zeros, for the binding to fill. */
  JavaArray(String dtype, int[] shape) {
    this(dtype, shape, dtype.equals("string") ? String.class : Element.of(dtype).type, false);
  }

  JavaArray(Payload payload, String layout) {
    this(payload.dtype(), payload.shape(), componentType(payload), isRagged(layout));
    fill(payload);
  }

  private JavaArray(String dtype, int[] shape, Class<?> component, boolean ragged) {
    this.dtype = dtype;
    this.shape = shape.clone();
    this.array = Array.newInstance(component, shape.length == 0 ? new int[] {1} : shape);
    if (ragged) {
      makeRagged(component);
    }
    collectRows(array, shape.length);
  }

  void refill(Payload payload) {
    if (shape.length == 0) {
      throw new Unsupported("a boxed scalar cannot be changed");
    }
    fill(payload);
  }

  private void fill(Payload payload) {
    if (payload.strings() == null) {
      fillNumbers(payload.bytes());
    } else {
      fillStrings(payload.strings());
    }
  }

  private static boolean isRagged(String layout) {
    if (!layout.isEmpty() && !layout.equals("ragged")) {
      throw new Unsupported("a Java array cannot be " + layout);
    }
    return layout.equals("ragged");
  }

  /** Text goes as String. Bytes that are not UTF-8 can only go as byte[]. */
  private static Class<?> componentType(Payload payload) {
    if (payload.strings() == null) {
      return Element.of(payload.dtype()).type;
    }
    for (byte[] string : payload.strings()) {
      if (!Arrays.equals(string, new String(string, UTF_8).getBytes(UTF_8))) {
        return byte[].class;
      }
    }
    return String.class;
  }

  /** Lengthens the first row and shortens the last. */
  private void makeRagged(Class<?> component) {
    if (shape.length < 2) {
      throw new Unsupported("a flat array cannot be ragged");
    }
    Object[] first = (Object[]) array;
    Object[] last = (Object[]) array;
    for (int level = 2; level < shape.length; level++) {
      first = (Object[]) first[0];
      last = (Object[]) last[last.length - 1];
    }
    int rowLength = shape[shape.length - 1];
    first[0] = Array.newInstance(component, rowLength + 1);
    last[last.length - 1] = Array.newInstance(component, rowLength - 1);
  }

  private void collectRows(Object part, int levels) {
    if (levels <= 1) {
      rows.add(part);
      return;
    }
    for (Object inner : (Object[]) part) {
      collectRows(inner, levels - 1);
    }
  }

  private void fillStrings(List<byte[]> strings) {
    int next = 0;
    for (Object row : rows) {
      for (int i = 0; i < Array.getLength(row); i++) {
        byte[] string = strings.get(next++);
        Array.set(row, i, row instanceof String[] ? new String(string, UTF_8) : string);
      }
    }
  }

  private void fillNumbers(byte[] bytes) {
    Element element = Element.of(dtype);
    ByteBuffer rest = ByteBuffer.wrap(bytes);
    for (Object row : rows) {
      element.fill(row, takeRow(rest, row));
    }
  }

  private ByteBuffer takeRow(ByteBuffer rest, Object row) {
    int length = Array.getLength(row) * Element.width(dtype);
    ByteBuffer taken = rest.slice(rest.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    rest.position(rest.position() + length);
    return taken;
  }

  private int byteLength() {
    return rows.stream().mapToInt(Array::getLength).sum() * Element.width(dtype);
  }

  @Override
  public Object value() {
    return shape.length == 0 ? Array.get(array, 0) : array;
  }

  @Override
  public Map<String, Object> encode() {
    if (dtype.equals("string")) {
      return new Payload(dtype, shape, null, strings()).encode();
    }
    return new Payload(dtype, shape, contents()[0], null).encode();
  }

  @Override
  public byte[][] contents() {
    if (dtype.equals("string")) {
      return strings().stream().map(byte[]::clone).toArray(byte[][]::new);
    }
    Element element = Element.of(dtype);
    ByteBuffer rest = ByteBuffer.allocate(byteLength());
    for (Object row : rows) {
      element.drain(row, takeRow(rest, row));
    }
    return new byte[][] {rest.array()};
  }

  private List<byte[]> strings() {
    List<byte[]> strings = new ArrayList<>();
    for (Object row : rows) {
      for (Object string : (Object[]) row) {
        strings.add(
            string instanceof byte[] bytes ? bytes : String.valueOf(string).getBytes(UTF_8));
      }
    }
    return strings;
  }

  @Override
  public void scribble() {
    if (dtype.equals("string") || dtype.equals("bool")) {
      throw new Unsupported("a Java array of " + dtype + " cannot be overwritten with bytes");
    }
    fillNumbers(NioBuffer.filler(byteLength()));
  }
}
