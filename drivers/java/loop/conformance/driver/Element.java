package conformance.driver;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/** The element types that Java has arrays of. Java's bytes stand for both 8-bit types. */
enum Element {
  BOOL(boolean.class),
  INT8(byte.class),
  UINT8(byte.class),
  INT16(short.class),
  INT32(int.class),
  INT64(long.class),
  FLOAT32(float.class),
  FLOAT64(double.class);

  final Class<?> type;

  Element(Class<?> type) {
    this.type = type;
  }

  static Element of(String dtype) {
    for (Element element : values()) {
      if (element.name().equalsIgnoreCase(dtype)) {
        return element;
      }
    }
    throw new Unsupported("Java has no type for " + dtype);
  }

  /** The size of an element of any type in the protocol but string. */
  static int width(String dtype) {
    return switch (dtype) {
      case "bool", "int8", "uint8", "float8e4m3fn", "float8e5m2" -> 1;
      case "int16", "uint16", "float16", "bfloat16" -> 2;
      case "int32", "uint32", "float32" -> 4;
      case "int64", "uint64", "float64", "complex64" -> 8;
      case "complex128" -> 16;
      default -> throw new Unsupported("a buffer of " + dtype);
    };
  }

  /** The typed buffer over the same memory. */
  Buffer view(ByteBuffer bytes) {
    return switch (this) {
      case INT16 -> bytes.asShortBuffer();
      case INT32 -> bytes.asIntBuffer();
      case INT64 -> bytes.asLongBuffer();
      case FLOAT32 -> bytes.asFloatBuffer();
      case FLOAT64 -> bytes.asDoubleBuffer();
      case BOOL, INT8, UINT8 -> throw new Unsupported("Java has no typed buffer of single bytes");
    };
  }

  /** Copies the bytes into a flat array of this type. */
  void fill(Object array, ByteBuffer bytes) {
    switch (this) {
      case INT8, UINT8 -> bytes.get((byte[]) array);
      case INT16 -> bytes.asShortBuffer().get((short[]) array);
      case INT32 -> bytes.asIntBuffer().get((int[]) array);
      case INT64 -> bytes.asLongBuffer().get((long[]) array);
      case FLOAT32 -> bytes.asFloatBuffer().get((float[]) array);
      case FLOAT64 -> bytes.asDoubleBuffer().get((double[]) array);
      case BOOL -> {
        boolean[] flags = (boolean[]) array;
        for (int i = 0; i < flags.length; i++) {
          byte stored = bytes.get();
          if (stored != 0 && stored != 1) {
            throw new Unsupported("a Java boolean is 0 or 1");
          }
          flags[i] = stored == 1;
        }
      }
    }
  }

  /** Copies a flat array of this type into the bytes. */
  void drain(Object array, ByteBuffer bytes) {
    switch (this) {
      case INT8, UINT8 -> bytes.put((byte[]) array);
      case INT16 -> bytes.asShortBuffer().put((short[]) array);
      case INT32 -> bytes.asIntBuffer().put((int[]) array);
      case INT64 -> bytes.asLongBuffer().put((long[]) array);
      case FLOAT32 -> bytes.asFloatBuffer().put((float[]) array);
      case FLOAT64 -> bytes.asDoubleBuffer().put((double[]) array);
      case BOOL -> {
        for (boolean flag : (boolean[]) array) {
          bytes.put((byte) (flag ? 1 : 0));
        }
      }
    }
  }
}
