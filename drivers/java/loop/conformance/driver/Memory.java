package conformance.driver;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    // Direct buffers come from malloc, so they land on what native code has freed.
    for (int size = 16; size <= LARGEST_CHURNED_BLOCK; size += size / 4) {
      for (int copy = 0; copy < 4; copy++) {
        ByteBuffer.allocateDirect(size).put(NioBuffer.filler(size));
      }
    }
    System.gc();
    return MEASURABLE ? Map.of("memory", measure()) : Map.of();
  }

  private static Map<String, Object> measure() throws IOException {
    String resident =
        Files.readAllLines(STATUS).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .findFirst()
            .orElseThrow();
    return Map.of(
        "resident", 1024 * Long.parseLong(resident.replaceAll("\\D", "")),
        "files", new File("/proc/self/fd").list().length,
        "threads", new File("/proc/self/task").list().length);
  }
}
