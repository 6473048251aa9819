package conformance.driver;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;

/** Where files are: in the runner's scratch folder, or on another machine in the driver's own. */
final class Folder implements AutoCloseable {
  /** The runner's folder for tensor files, or null if the driver cannot see it. */
  static final Path SCRATCH = visible(System.getenv("TFLITE_CONFORMANCE_SCRATCH"));

  /** Where there is no scratch folder. It exists from a case's first "file" request to its end. */
  private Path own;

  private boolean used;

  Folder() {
    name("");
  }

  /** By this name the runner has the folder of a driver that crashed removed by the next one. */
  void name(String name) {
    if (SCRATCH == null) {
      String temporary = System.getProperty("java.io.tmpdir");
      own = Path.of(temporary, name.isEmpty() ? "tflite-conformance-" + UUID.randomUUID() : name);
    }
  }

  private static Path visible(String folder) {
    return folder != null && new File(folder).isDirectory() ? Path.of(folder) : null;
  }

  /** What the binding is given for an "open" request. */
  String modelPath(Request request) {
    String path = own == null ? request.text("model") : own + "/" + request.text("model");
    return request.flag("relative")
        ? Path.of("").toAbsolutePath().relativize(Path.of(path)).toString()
        : path;
  }

  /** Answers a "file" request. */
  void change(Request request) {
    if (own == null) {
      throw new Unsupported("the runner can reach the driver's files itself");
    }
    Path path = own.resolve(request.text("path"));
    try {
      used = true;
      if (!Files.exists(own)) {
        // Only a temporary folder is made private.
        Files.move(Files.createTempDirectory(own.getParent(), null), own);
      }
      if (!Files.isDirectory(path.getParent())) {
        Files.createDirectories(path.getParent());
      }
      switch (request.text("do")) {
        case "write" -> write(path, request);
        case "truncate" -> Files.write(path, new byte[0]);
        case "remove" -> Files.deleteIfExists(path);
        case "folder" -> Files.createDirectory(path);
        case "link" -> Files.createSymbolicLink(path, Path.of(request.text("to")));
        case "hard-link" -> Files.createLink(path, path.resolveSibling(request.text("to")));
        case "readonly" -> makeReadOnly(path);
        default -> throw new Unsupported("cannot " + request.text("do") + " a file");
      }
    } catch (IOException notAllowed) {
      throw new Refused(notAllowed);
    }
  }

  private static void write(Path path, Request request) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.seek(request.integer("offset"));
      file.write(Base64.getDecoder().decode(request.text("data")));
    }
  }

  private static void makeReadOnly(Path path) throws IOException {
    if (!path.toFile().setReadOnly()) {
      throw new IOException("cannot make " + path + " read-only");
    }
  }

  void remove() throws IOException {
    used = false;
    if (own != null && Files.exists(own)) {
      try (Stream<Path> paths = Files.walk(own)) {
        // Unlike Files.delete, this removes a read-only file on Windows too.
        paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  /** A spare driver has a folder of the same name as the one at work. */
  @Override
  public void close() throws IOException {
    if (used) {
      remove();
    }
  }
}
