import conformance.driver.Adapter;
import conformance.driver.Driver;
import conformance.driver.Request;
import conformance.driver.Unsupported;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Turns the suite's requests into calls on your binding.
 *
 * <p>Check nothing and repair nothing: pass on each index, shape and type as the request gives it.
 * Make each of the binding's calls through Binding.get or Binding.run, so that what it throws
 * counts as a refusal, and keep your own code outside them. Throw Unsupported where it has no call
 * for a request, as for a position past the end of a plain list, and NoInterpreter for a name whose
 * open was refused.
 */
public final class MyAdapter implements Adapter {
  public static void main(String[] arguments) throws IOException {
    Driver.serve(new MyAdapter());
  }

  @Override
  public Map<String, Object> hello() {
    // TODO: load the binding. System.getenv("TFLITE_C_LIBRARY") names a C library.
    // TODO: list each op that perform() answers, and each kind of buffer that the binding takes.
    // TODO: declare what its docs rule out, as lists under "limits" and "preconditions":
    //
    //   new Limit("element-types", List.of("float16"), "README, Supported types")
    //   new Misuse("byte-order", "Javadoc of run: buffers must be in native order")
    return Map.of("binding", "my-binding", "ops", List.of(), "routes", List.of("nested"));
  }

  @Override
  public Map<String, Object> perform(Request request) throws IOException {
    // Several threads may be here at once, so keep interpreters in a ConcurrentHashMap.
    // TODO: answer "open", then "run" or else "allocate", "write", "invoke" and "read":
    //
    //   switch (request.text("op")) {
    //     case "open" -> {
    //       ByteBuffer model = request.modelBytes();
    //       interpreters.put(request.text("on"), Binding.get(() -> new Interpreter(model)));
    //       return Map.of();
    //     }
    //     case "write" -> {
    //       Object data = request.part("buffer").buffer().value();
    //       Tensor tensor = tensor(request);
    //       Binding.run(() -> tensor.write(data));
    //       return Map.of();
    //     }
    //     case "read" -> {
    //       Tensor tensor = tensor(request);
    //       int[] shape = Binding.get(tensor::shape);
    //       int size = Binding.get(tensor::size);
    //       CallerBuffer result =
    //           request.has("into") ? request.into() : request.blank(shape, size);
    //       Binding.run(() -> tensor.read(result.value()));
    //       return Map.of("tensor", result.encode());
    //     }
    //   }
    throw new Unsupported("no call for " + request.text("op"));
  }

  @Override
  public void end() {
    // TODO: close each interpreter that the case has not closed, and forget all names.
  }
}
