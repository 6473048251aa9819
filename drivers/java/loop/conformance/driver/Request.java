package conformance.driver;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A request or a part of one, which makes the caller's buffers that it describes. */
public final class Request {
  private final JsonObject json;
  private final String route;
  private final Map<String, CallerBuffer> held;
  private final Made made;

  private record Watched(CallerBuffer buffer, byte[][] before) {}

  /** The buffers of a whole request. */
  private record Made(boolean watches, List<CallerBuffer> all, List<Watched> inputs) {}

  Request(JsonObject json, Map<String, CallerBuffer> held) {
    this(
        json,
        json.has("route") ? json.get("route").getAsString() : "",
        held,
        new Made(
            json.has("watch") && json.get("watch").getAsBoolean(),
            new ArrayList<>(),
            new ArrayList<>()));
  }

  private Request(JsonObject json, String route, Map<String, CallerBuffer> held, Made made) {
    this.json = json;
    this.route = route;
    this.held = held;
    this.made = made;
  }

  public String route() {
    return route;
  }

  public boolean has(String key) {
    return json.has(key);
  }

  /** Empty if the key is absent. */
  public String text(String key) {
    return has(key) ? json.get(key).getAsString() : "";
  }

  /** False if the key is absent. */
  public boolean flag(String key) {
    return has(key) && json.get(key).getAsBoolean();
  }

  public int integer(String key) {
    return toInt(json.get(key));
  }

  public int[] integers(String key) {
    return toInts(json.getAsJsonArray(key));
  }

  public List<String> texts(String key) {
    return json.getAsJsonArray(key).asList().stream().map(JsonElement::getAsString).toList();
  }

  public Request part(String key) {
    return wrap(json.get(key));
  }

  public List<Request> parts(String key) {
    return json.getAsJsonArray(key).asList().stream().map(this::wrap).toList();
  }

  public Map<String, Request> namedParts(String key) {
    Map<String, Request> parts = new LinkedHashMap<>();
    json.getAsJsonObject(key).asMap().forEach((name, part) -> parts.put(name, wrap(part)));
    return parts;
  }

  /** Makes the input that this part describes, of the kind that the request's route names. */
  public CallerBuffer buffer() {
    CallerBuffer input = make();
    if (made.watches()) {
      made.inputs().add(new Watched(input, input.contents()));
    }
    return input;
  }

  private CallerBuffer make() {
    Payload payload = Payload.decode(json);
    if (has("reuse")) {
      return keep(refill(heldAs("reuse"), payload));
    }
    return keep(
        usesArrays(payload.shape())
            ? new JavaArray(payload, text("layout"))
            : new NioBuffer(payload, route, text("layout")));
  }

  /** Makes the "into" buffer of this wanted result. */
  public CallerBuffer into() {
    return hold(part("into").make());
  }

  /** Makes a blank buffer for this wanted result, from what the binding says of the tensor. */
  public CallerBuffer blank(int[] shape, int byteLength) {
    String dtype = text("dtype");
    if (usesArrays(shape)) {
      if (shape.length == 0) {
        throw new Unsupported("a boxed scalar cannot be filled");
      }
      return keep(new JavaArray(dtype, shape));
    }
    if (dtype.equals("string")) {
      throw new Unsupported("a buffer cannot hold strings");
    }
    return keep(new NioBuffer(new Payload(dtype, null, new byte[byteLength], null), route, ""));
  }

  /** Copies this wanted result out of a buffer that the binding returned. */
  public CallerBuffer copyOf(ByteBuffer returned, int[] shape) {
    byte[] bytes = new byte[returned.remaining()];
    returned.duplicate().get(bytes);
    return keep(new NioBuffer(new Payload(text("dtype"), shape, bytes, null), "byte-buffer", ""));
  }

  /** Reads the model of an "open" request into a direct buffer. */
  public ByteBuffer modelBytes() throws IOException {
    byte[] bytes = Files.readAllBytes(Path.of(text("model")));
    Payload payload = new Payload("uint8", new int[] {bytes.length}, bytes, null);
    return (ByteBuffer) keep(new NioBuffer(payload, "direct-byte-buffer", "")).value();
  }

  /** The held buffer that this key names. */
  CallerBuffer heldAs(String key) {
    return Objects.requireNonNull(held.get(text(key)), "nothing is held as " + text(key));
  }

  /** The lanes of a "together" request, each a list of requests of their own. */
  List<List<Request>> lanes() {
    List<List<Request>> lanes = new ArrayList<>();
    for (JsonElement lane : json.getAsJsonArray("lanes")) {
      List<Request> requests = new ArrayList<>();
      for (JsonElement request : lane.getAsJsonArray()) {
        requests.add(new Request(request.getAsJsonObject(), held));
      }
      lanes.add(requests);
    }
    return lanes;
  }

  void replace(String key, String text) {
    json.addProperty(key, text);
  }

  /** Decodes this buffer and encodes it again. */
  Map<String, Object> echo() {
    Payload payload = Payload.decode(json);
    return keep(payload.strings() == null
            ? new NioBuffer(payload, "direct-byte-buffer", "")
            : new JavaArray(payload, ""))
        .encode();
  }

  /** The least time of a few plain copies of this buffer. */
  double copySeconds() {
    byte[] bytes = Payload.decode(json).bytes();
    byte[] block = new byte[bytes.length];
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 3; round++) {
      long start = System.nanoTime();
      System.arraycopy(bytes, 0, block, 0, bytes.length);
      least = Math.min(least, System.nanoTime() - start);
    }
    return least / 1e9;
  }

  /** The watched inputs that differ from when they were made. */
  List<Map<String, String>> changedInputs() {
    List<Map<String, String>> changes = new ArrayList<>();
    for (int at = 0; at < made.inputs().size(); at++) {
      Watched input = made.inputs().get(at);
      if (!Arrays.deepEquals(input.before(), input.buffer().contents())) {
        changes.add(Map.of("what", "buffer", "detail", "input " + at));
      }
    }
    return changes;
  }

  /** The guards of every buffer that the request has made. */
  byte[] guards() {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    made.all().forEach(buffer -> joined.writeBytes(buffer.guards()));
    return joined.toByteArray();
  }

  private boolean usesArrays(int[] shape) {
    return switch (route) {
      case "nested" -> true;
      case "byte-buffer", "direct-byte-buffer", "typed-buffer", "direct-typed-buffer" -> false;
      case "array" -> {
        if (shape.length > 1) {
          throw new Unsupported("a Java array of more than one dimension is nested");
        }
        yield true;
      }
      default -> throw new Unsupported("the route " + route);
    };
  }

  private static CallerBuffer refill(CallerBuffer buffer, Payload payload) {
    if (buffer instanceof JavaArray array) {
      array.refill(payload);
    } else {
      ((NioBuffer) buffer).refill(payload);
    }
    return buffer;
  }

  private CallerBuffer keep(CallerBuffer buffer) {
    made.all().add(buffer);
    return hold(buffer);
  }

  private CallerBuffer hold(CallerBuffer buffer) {
    if (has("hold")) {
      held.put(text("hold"), buffer);
    }
    return buffer;
  }

  private Request wrap(JsonElement part) {
    return new Request(part.getAsJsonObject(), route, held, made);
  }

  static int[] toInts(JsonArray numbers) {
    return numbers.asList().stream().mapToInt(Request::toInt).toArray();
  }

  /** A narrowing cast would change the number before the binding saw it. */
  private static int toInt(JsonElement number) {
    try {
      return number.getAsBigInteger().intValueExact();
    } catch (ArithmeticException tooLarge) {
      throw new Unsupported(number + " does not fit a Java int");
    }
  }
}
