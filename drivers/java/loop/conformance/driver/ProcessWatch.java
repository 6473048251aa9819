package conformance.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a binding has changed in the process. Java cannot see a change to the environment. */
final class ProcessWatch {
  // In an array, since the compiler would work constants out in advance.
  private static final double[] OPERANDS = {1, 1e-30, Double.MIN_VALUE};

  private Map<String, Object> settings = current();

  /** Since the last call. */
  List<Map<String, String>> changes() {
    Map<String, Object> before = settings;
    settings = current();
    List<Map<String, String>> changes = new ArrayList<>();
    for (String what : List.of("working folder", "floating-point mode")) {
      if (!before.get(what).equals(settings.get(what))) {
        changes.add(Map.of("what", what));
      }
    }
    return changes;
  }

  private static Map<String, Object> current() {
    double one = OPERANDS[0];
    double small = OPERANDS[1];
    return Map.of(
        "working folder",
        List.of(System.getProperty("user.dir", ""), nativeFolder()),
        "floating-point mode",
        List.of(
            OPERANDS[2] * one != 0, one + small == one, one - small == one, -one - small == -one));
  }

  private static String nativeFolder() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/cwd")).toString();
    } catch (IOException notLinux) {
      return "";
    }
  }
}
