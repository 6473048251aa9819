package conformance.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The protocol loop: framing, statuses, and the requests that need no binding. */
public final class Driver {
  private static final int PROTOCOL = 1;
  private static final Set<String> TIMED = Set.of("write", "invoke", "read", "run", "call");

  private final Adapter adapter;
  private final Folder folder;
  private final Threads threads = new Threads();
  private final Map<String, CallerBuffer> held = new ConcurrentHashMap<>();
  private ProcessWatch process = new ProcessWatch();
  private boolean skipping;

  private Driver(Adapter adapter, Folder folder) {
    this.adapter = adapter;
    this.folder = folder;
  }

  /** Answers requests until stdin closes. */
  public static void serve(Adapter adapter) throws IOException {
    // The runner looks there for the files that a binding leaves behind.
    if (System.getenv("TMPDIR") != null) {
      System.setProperty("java.io.tmpdir", System.getenv("TMPDIR"));
    }
    try (Folder folder = new Folder()) {
      Driver driver = new Driver(adapter, folder);
      Gson gson = new Gson();
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = input.readLine(); line != null; line = input.readLine()) {
        String reply = gson.toJson(driver.answerLine(line));
        System.out.writeBytes(("\n@@tflc " + reply + "\n").getBytes(UTF_8));
        System.out.flush();
      }
    }
  }

  private Map<String, Object> answerLine(String line) {
    Request request = new Request(JsonParser.parseString(line).getAsJsonObject(), held);
    Map<String, Object> reply =
        request.has("thread")
            ? threads.on(request.text("thread"), () -> answer(request))
            : answer(request);
    skipping =
        !request.text("op").equals("end")
            && Set.of("unsupported", "error").contains(reply.get("status"));
    reply.put("n", request.integer("n"));
    return reply;
  }

  private Map<String, Object> answer(Request request) {
    Map<String, Object> reply = new HashMap<>();
    try {
      Binding.takeSeconds();
      reply.putAll(perform(request));
      reply.put("status", "ok");
      if (TIMED.contains(request.text("op"))) {
        reply.put("seconds", Binding.takeSeconds());
      }
    } catch (Refused refusal) {
      if (request.flag("stack")) {
        refusal.printStackTrace();
      }
      reply.putAll(Map.of("status", "refused", "message", refusal.getMessage()));
    } catch (NoInterpreter absent) {
      reply.putAll(
          Map.of("status", "refused", "message", absent.getMessage(), "no_interpreter", true));
    } catch (Unsupported missing) {
      reply.putAll(Map.of("status", "unsupported", "message", missing.getMessage()));
    } catch (Exception | LinkageError | OutOfMemoryError error) {
      error.printStackTrace();
      reply.putAll(Map.of("status", "error", "message", error.toString()));
    }
    List<Map<String, String>> changes =
        request.text("op").equals("end") ? process.changes() : request.changedInputs();
    if (!changes.isEmpty()) {
      reply.put("changed", changes);
    }
    byte[] guards = request.guards();
    if (guards.length > 0) {
      reply.put("guards", Base64.getEncoder().encodeToString(guards));
    }
    return reply;
  }

  private Map<String, Object> perform(Request request) throws Exception {
    String op = request.text("op");
    if (skipping && !op.equals("end")) {
      throw new Unsupported("an earlier request of this case was not carried out");
    }
    switch (op) {
      case "hello" -> {
        folder.name(request.text("folder"));
        return Map.of("hello", hello());
      }
      case "echo" -> {
        Request buffer = request.part("buffer");
        return request.flag("timed")
            ? Map.of("tensor", buffer.echo(), "seconds", buffer.copySeconds())
            : Map.of("tensor", buffer.echo());
      }
      case "recall" -> {
        return Map.of("tensor", request.heldAs("name").encode());
      }
      case "plant" -> {
        return Memory.plantFile();
      }
      case "collect" -> {
        return Memory.collect();
      }
      case "together" -> {
        return Map.of("lanes", Threads.together(request.lanes().stream().map(this::lane).toList()));
      }
      case "open" -> {
        request.replace("model", folder.modelPath(request));
        return adapter.perform(request);
      }
      case "scribble" -> request.heldAs("name").scribble();
      case "file" -> folder.change(request);
      case "end" -> {
        held.clear();
        threads.end();
        adapter.end();
        folder.remove();
      }
      default -> {
        return adapter.perform(request);
      }
    }
    return Map.of();
  }

  private Map<String, Object> hello() throws Exception {
    Map<String, Object> hello = new HashMap<>(adapter.hello());
    process = new ProcessWatch();
    hello.put("protocol", PROTOCOL);
    List<String> extensions =
        new ArrayList<>(List.of("thread", "together", "reuse", "relative", "watch"));
    if (Memory.MEASURABLE) {
      // Not "allocations": the JIT compiler's share of the C heap would pass for a small leak.
      extensions.addAll(List.of("memory", "plant"));
    }
    hello.put("extensions", extensions);
    if (Folder.SCRATCH == null) {
      String system = System.getProperty("os.name").split(" ")[0];
      hello.put("remote", true);
      hello.put("platform", system + "-" + System.getProperty("os.arch"));
    }
    return hello;
  }

  /** Answers the requests of one lane, up to the first reply that is not ok. */
  private Supplier<List<Map<String, Object>>> lane(List<Request> requests) {
    return () -> {
      List<Map<String, Object>> replies = new ArrayList<>();
      for (Request request : requests) {
        Map<String, Object> reply = answer(request);
        replies.add(reply);
        if (!reply.get("status").equals("ok")) {
          break;
        }
      }
      return replies;
    };
  }
}
