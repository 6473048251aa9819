package conformance.driver;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A tensor as the wire has it: row-major little-endian {@code bytes}, or else {@code strings}. The
 * type and shape of a result are null where it does not carry them.
 */
record Payload(String dtype, int[] shape, byte[] bytes, List<byte[]> strings) {
  private static final int INLINE_BYTES = 1 << 20;

  static Payload decode(JsonObject buffer) {
    String dtype = buffer.get("dtype").getAsString();
    int[] shape = Request.toInts(buffer.getAsJsonArray("shape"));
    if (buffer.has("strings")) {
      List<byte[]> strings = new ArrayList<>();
      for (JsonElement text : buffer.getAsJsonArray("strings")) {
        strings.add(Base64.getDecoder().decode(text.getAsString()));
      }
      return new Payload(dtype, shape, null, strings);
    }
    try {
      byte[] bytes =
          buffer.has("file")
              ? Files.readAllBytes(Path.of(buffer.get("file").getAsString()))
              : Base64.getDecoder().decode(buffer.get("data").getAsString());
      return new Payload(dtype, shape, bytes, null);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  Map<String, Object> encode() {
    Map<String, Object> tensor = new HashMap<>();
    tensor.put("dtype", dtype);
    tensor.put("shape", shape);
    if (strings != null) {
      tensor.put("strings", strings.stream().map(Base64.getEncoder()::encodeToString).toList());
    } else if (bytes.length <= INLINE_BYTES || Folder.SCRATCH == null) {
      tensor.put("data", Base64.getEncoder().encodeToString(bytes));
    } else {
      tensor.put("file", writeFile().toString());
    }
    return tensor;
  }

  private Path writeFile() {
    try {
      return Files.write(Files.createTempFile(Folder.SCRATCH, "java", ".bin"), bytes);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
