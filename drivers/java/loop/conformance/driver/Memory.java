package conformance.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collecting garbage, and measuring what is left. */
final class Memory {
  private static final Path STATUS = Path.of("/proc/self/status");
  static final boolean MEASURABLE = Files.isReadable(STATUS);

  private static final int LARGEST_CHURNED_BLOCK = 1 << 18;

  private static final List<InputStream> PLANTED = new ArrayList<>();

  private Memory() {}

  /** Answers a "plant" request. */
  static Map<String, Object> plantFile() throws IOException {
    PLANTED.add(Files.newInputStream(STATUS));
    return Map.of();
  }

  /** Answers a "collect" request. */
  static Map<String, Object> collect() throws IOException {
    System.gc();
    System.runFinalization();
    // First, since another thread frees the buffers below at its own pace.
    Map<String, Object> reply = MEASURABLE ? Map.of("memory", measure()) : Map.of();
    // Direct buffers come from malloc, so they land on what native code has freed.
    for (int size = 16; size <= LARGEST_CHURNED_BLOCK; size += size / 4) {
      for (int copy = 0; copy < 4; copy++) {
        ByteBuffer.allocateDirect(size).put(NioBuffer.filler(size));
      }
    }
    System.gc();
    return reply;
  }

  private static Map<String, Object> measure() throws IOException {
    Map<String, Object> held = new HashMap<>();
    // glibc has had this file name since 2.34.
    if (Files.readString(Path.of("/proc/self/maps"), ISO_8859_1).contains("/libc.so.6")) {
      Runtime runtime = Runtime.getRuntime();
      held.put("allocated", runtime.totalMemory() - runtime.freeMemory() + NativeHeap.bytes());
    }
    String resident =
        Files.readAllLines(STATUS).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .findFirst()
            .orElseThrow();
    held.put("resident", 1024 * Long.parseLong(resident.replaceAll("\\D", "")));
    held.put("files", new File("/proc/self/fd").list().length);
    held.put("threads", new File("/proc/self/task").list().length);
    return held;
  }
}
