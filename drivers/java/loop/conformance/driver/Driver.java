package conformance.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** The protocol loop: framing, statuses, and the requests that need no binding. */
public final class Driver {
  private static final int PROTOCOL = 1;
  private static final int LARGEST_CHURNED_BLOCK = 1 << 18;

  private final Adapter adapter;
  private final Map<String, CallerBuffer> held = new HashMap<>();
  private boolean skipping;

  private Driver(Adapter adapter) {
    this.adapter = adapter;
  }

  /** Answers requests until stdin closes. */
  public static void serve(Adapter adapter) throws IOException {
    Driver driver = new Driver(adapter);
    Gson gson = new Gson();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      String reply = gson.toJson(driver.answer(line));
      System.out.writeBytes(("\n@@tflc " + reply + "\n").getBytes(UTF_8));
      System.out.flush();
    }
  }

  private Map<String, Object> answer(String line) {
    Request request = new Request(JsonParser.parseString(line).getAsJsonObject(), held);
    Map<String, Object> reply = new HashMap<>();
    reply.put("n", request.integer("n"));
    try {
      reply.putAll(perform(request));
      reply.put("status", "ok");
    } catch (Refused refusal) {
      reply.putAll(Map.of("status", "refused", "message", refusal.getMessage()));
    } catch (NoInterpreter absent) {
      reply.putAll(
          Map.of("status", "refused", "message", absent.getMessage(), "no_interpreter", true));
    } catch (Unsupported missing) {
      skipping = true;
      reply.putAll(Map.of("status", "unsupported", "message", missing.getMessage()));
    } catch (Exception | LinkageError | OutOfMemoryError error) {
      skipping = true;
      error.printStackTrace();
      reply.putAll(Map.of("status", "error", "message", error.toString()));
    }
    if (request.text("op").equals("end")) {
      skipping = false;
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
        Map<String, Object> hello = new HashMap<>(adapter.hello());
        hello.put("protocol", PROTOCOL);
        return Map.of("hello", hello);
      }
      case "echo" -> {
        return Map.of("tensor", request.part("buffer").echo());
      }
      case "recall" -> {
        return Map.of("tensor", heldBuffer(request).encode());
      }
      case "scribble" -> heldBuffer(request).scribble();
      case "collect" -> collect();
      case "end" -> {
        held.clear();
        adapter.end();
      }
      default -> {
        return adapter.perform(request);
      }
    }
    return Map.of();
  }

  private CallerBuffer heldBuffer(Request request) {
    CallerBuffer buffer = held.get(request.text("name"));
    if (buffer == null) {
      throw new IllegalStateException("nothing is held as " + request.text("name"));
    }
    return buffer;
  }

  private static void collect() {
    System.gc();
    System.runFinalization();
    // Direct buffers come from malloc, so they land on what native code has freed.
    for (int size = 16; size <= LARGEST_CHURNED_BLOCK; size += size / 4) {
      for (int copy = 0; copy < 4; copy++) {
        ByteBuffer.allocateDirect(size).put(NioBuffer.filler(size));
      }
    }
    System.gc();
  }
}
