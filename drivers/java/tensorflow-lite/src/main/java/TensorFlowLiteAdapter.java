import conformance.driver.Adapter;
import conformance.driver.Binding;
import conformance.driver.Driver;
import conformance.driver.Limit;
import conformance.driver.Misuse;
import conformance.driver.NoInterpreter;
import conformance.driver.Request;
import conformance.driver.Unsupported;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.tensorflow.lite.Interpreter;
import org.tensorflow.lite.Tensor;
import org.tensorflow.lite.TensorFlowLite;

/** Drives org.tensorflow.lite. Its arguments are the JNI library and the binding's version. */
public final class TensorFlowLiteAdapter implements Adapter {
  private static final String OPS =
      "version open release close counts find handle info resize allocate reset run signatures"
          + " call";
  private static final String ROUTES =
      "nested array byte-buffer direct-byte-buffer typed-buffer direct-typed-buffer";
  private static final String LACKING_TYPES =
      "int2 int4 uint4 uint16 uint32 uint64 float8e4m3fn float8e5m2 bfloat16 float16 float64"
          + " complex64 complex128";

  // The artifact has most of its Javadoc stripped. These words are those of InterpreterApi.java
  // in LiteRT.
  private static final List<Limit> LIMITS =
      List.of(
          new Limit(
              "element-types",
              List.of(LACKING_TYPES.split(" ")),
              "Javadoc of DataType, which lists the types that a Tensor can have"),
          new Limit(
              "no-inputs",
              "Javadoc of runForMultipleInputsOutputs: it throws if inputs is null or empty"),
          new Limit("empty-tensors", "Javadoc of run: it throws if input is null or empty"));
  private static final List<Misuse> PRECONDITIONS =
      List.of(
          new Misuse(
              "byte-order", "Javadoc of Interpreter: its example sets ByteOrder.nativeOrder()"),
          new Misuse(
              "buffer-layout", "Javadoc of run: a Buffer must be at the appropriate read position"),
          new Misuse(
              "changed-model-bytes",
              "Javadoc of the constructor: the ByteBuffer should not be modified afterwards"));

  private final String library;
  private final String version;
  private final Map<String, Interpreter> interpreters = new ConcurrentHashMap<>();
  private final Set<Interpreter> unclosed = ConcurrentHashMap.newKeySet();
  private final Map<String, Tensor> handles = new ConcurrentHashMap<>();

  private TensorFlowLiteAdapter(String library, String version) {
    this.library = library;
    this.version = version;
  }

  public static void main(String[] arguments) throws IOException {
    Driver.serve(new TensorFlowLiteAdapter(arguments[0], arguments[1]));
  }

  @Override
  public Map<String, Object> hello() {
    System.load(library);
    return Map.of(
        "binding",
        "org.tensorflow.lite",
        "binding_version",
        version,
        "runtime_version",
        TensorFlowLite.runtimeVersion(),
        "library",
        library,
        "ops",
        OPS.split(" "),
        "routes",
        ROUTES.split(" "),
        "features",
        List.of("implicit-resize"),
        "limits",
        LIMITS,
        "preconditions",
        PRECONDITIONS,
        "notes",
        "The classes of ai.djl.tflite:tflite-engine, over DJL's JNI library.");
  }

  @Override
  public Map<String, Object> perform(Request request) throws IOException {
    return switch (request.text("op")) {
      case "version" -> Map.of("version", Binding.get(TensorFlowLite::runtimeVersion));
      case "open" -> open(request);
      case "release" -> release(request);
      case "close" -> close(on(request));
      case "counts" -> counts(on(request));
      case "find" -> find(on(request), request.text("side"), request.text("name"));
      case "handle" -> handle(request.text("name"), tensor(request));
      case "info" -> info(tensor(request), request.texts("fields"));
      case "resize" -> resize(on(request), request);
      case "allocate" -> done(on(request)::allocateTensors);
      case "reset" -> done(on(request)::resetVariableTensors);
      case "run" -> run(on(request), request);
      case "signatures" -> signatures(on(request));
      case "call" -> call(on(request), request);
      default -> throw new Unsupported("no call for " + request.text("op"));
    };
  }

  @Override
  public void end() {
    unclosed.forEach(Interpreter::close);
    unclosed.clear();
    interpreters.clear();
    handles.clear();
  }

  private Interpreter on(Request request) {
    Interpreter interpreter = interpreters.get(request.text("on"));
    if (interpreter == null) {
      throw new NoInterpreter();
    }
    return interpreter;
  }

  private static Map<String, Object> done(Runnable call) {
    Binding.run(call);
    return Map.of();
  }

  private Map<String, Object> open(Request request) throws IOException {
    if (request.has("share")) {
      throw new Unsupported("there is no model object to share");
    }
    Interpreter.Options options = options(request);
    Interpreter interpreter;
    if (request.text("source").equals("bytes")) {
      ByteBuffer bytes = request.modelBytes();
      interpreter = Binding.get(() -> new Interpreter(bytes, options));
    } else {
      File file = new File(request.text("model"));
      interpreter = Binding.get(() -> new Interpreter(file, options));
    }
    interpreters.put(request.text("on"), interpreter);
    unclosed.add(interpreter);
    return Map.of();
  }

  private static Interpreter.Options options(Request request) {
    if (!request.has("threads") && !request.has("xnnpack")) {
      return null;
    }
    Interpreter.Options options = new Interpreter.Options();
    if (request.has("threads")) {
      options.setNumThreads(request.integer("threads"));
    }
    if (request.has("xnnpack")) {
      options.setUseXNNPACK(request.flag("xnnpack"));
    }
    return options;
  }

  /** The options and the bytes were dropped after the open, and there is no model object. */
  private Map<String, Object> release(Request request) {
    if (request.text("what").equals("interpreter")) {
      unclosed.remove(on(request));
      interpreters.remove(request.text("on"));
    }
    return Map.of();
  }

  private Map<String, Object> close(Interpreter interpreter) {
    unclosed.remove(interpreter);
    return done(interpreter::close);
  }

  private static Map<String, Object> counts(Interpreter interpreter) {
    return Map.of(
        "inputs", Binding.get(interpreter::getInputTensorCount),
        "outputs", Binding.get(interpreter::getOutputTensorCount));
  }

  private static Map<String, Object> find(Interpreter interpreter, String side, String name) {
    return Map.of(
        "position",
        side.equals("input")
            ? Binding.get(() -> interpreter.getInputIndex(name))
            : Binding.get(() -> interpreter.getOutputIndex(name)));
  }

  private Tensor tensor(Request request) {
    Request target = request.part("target");
    if (target.has("handle")) {
      return handles.get(target.text("handle"));
    }
    if (target.has("index")) {
      throw new Unsupported("only inputs and outputs can be fetched");
    }
    Interpreter interpreter = on(request);
    boolean isInput = target.has("input");
    int position = target.integer(isInput ? "input" : "output");
    return isInput
        ? Binding.get(() -> interpreter.getInputTensor(position))
        : Binding.get(() -> interpreter.getOutputTensor(position));
  }

  private Map<String, Object> handle(String name, Tensor tensor) {
    handles.put(name, tensor);
    return Map.of();
  }

  private static Map<String, Object> info(Tensor tensor, List<String> fields) {
    Map<String, Supplier<Object>> getters =
        Map.of(
            "name", () -> Binding.get(tensor::name),
            "index", () -> Binding.get(tensor::index),
            "dtype", () -> Binding.get(tensor::dataType).name().toLowerCase(Locale.ROOT),
            "shape", () -> Binding.get(tensor::shape),
            "shape_signature", () -> Binding.get(tensor::shapeSignature),
            "nbytes", () -> Binding.get(tensor::numBytes),
            "scale", () -> Binding.get(tensor::quantizationParams).getScale(),
            "zero_point", () -> Binding.get(tensor::quantizationParams).getZeroPoint());
    Map<String, Object> info = new HashMap<>();
    for (String field : fields) {
      if (getters.containsKey(field)) {
        info.put(field, getters.get(field).get());
      }
    }
    return Map.of("info", info);
  }

  private static Map<String, Object> resize(Interpreter interpreter, Request request) {
    int input = request.integer("input");
    int[] shape = request.integers("shape");
    boolean strict = request.flag("strict");
    return done(() -> interpreter.resizeInput(input, shape, strict));
  }

  private static Map<String, Object> run(Interpreter interpreter, Request request) {
    Object[] inputs = request.parts("inputs").stream().map(in -> in.buffer().value()).toArray();
    Outputs<Integer> outputs = new Outputs<>(interpreter::getOutputTensor);
    request.parts("outputs").forEach(wanted -> outputs.want(wanted.integer("position"), wanted));
    Binding.run(() -> interpreter.runForMultipleInputsOutputs(inputs, outputs));
    return Map.of("tensors", new ArrayList<>(outputs.encode().values()));
  }

  private static Map<String, Object> signatures(Interpreter interpreter) {
    Map<String, Object> signatures = new HashMap<>();
    for (String key : Binding.get(interpreter::getSignatureDefNames)) {
      signatures.put(
          key,
          Map.of(
              "inputs", Binding.get(() -> interpreter.getSignatureInputs(key)),
              "outputs", Binding.get(() -> interpreter.getSignatureOutputs(key))));
    }
    return Map.of("signatures", signatures);
  }

  private static Map<String, Object> call(Interpreter interpreter, Request request) {
    String key = request.text("key");
    Map<String, Object> inputs = new HashMap<>();
    request.namedParts("inputs").forEach((name, input) -> inputs.put(name, input.buffer().value()));
    Outputs<String> outputs =
        new Outputs<>(name -> interpreter.getOutputTensorFromSignature(name, key));
    request.namedParts("outputs").forEach(outputs::wantFromSignature);
    Binding.run(() -> interpreter.runSignature(inputs, outputs, key));
    return Map.of("named", outputs.encode());
  }
}
