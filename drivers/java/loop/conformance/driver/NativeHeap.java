package conformance.driver;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The bytes in use in glibc's heap. JNA is slow to load, so this class is first used late. */
final class NativeHeap {
  private static final NativeLibrary PROCESS = NativeLibrary.getProcess();

  // Under --heap-check there are two C heaps. Linked code gets the checking allocator's, whose
  // functions are found only by their version, and a lookup by name gets glibc's own.
  private static final List<Function> COUNTERS =
      Stream.of(
              PROCESS.getFunction("mallinfo2"),
              PROCESS
                  .getFunction("dlvsym")
                  .invokePointer(new Object[] {null, "mallinfo2", "GLIBC_2.33"}))
          .filter(Objects::nonNull)
          .map(Pointer::nativeValue)
          .distinct()
          .map(address -> Function.getFunction(new Pointer(address)))
          .toList();

  private NativeHeap() {}

  static long bytes() {
    long total = 0;
    for (Function counter : COUNTERS) {
      Info info = (Info) counter.invoke(Info.class, new Object[0]);
      total += info.counts[Info.MAPPED].longValue() + info.counts[Info.IN_USE].longValue();
    }
    return total;
  }

  /** The ten counts of {@code struct mallinfo2}. */
  @Structure.FieldOrder("counts")
  public static final class Info extends Structure implements Structure.ByValue {
    static final int MAPPED = 4;
    static final int IN_USE = 7;

    public NativeLong[] counts = new NativeLong[10];
  }
}
