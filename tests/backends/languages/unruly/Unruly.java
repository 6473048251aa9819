import conformance.driver.Adapter;
import conformance.driver.Binding;
import conformance.driver.Driver;
import conformance.driver.Request;
import java.util.List;
import java.util.Map;

/** A binding that changes its input, refuses to allocate, and wraps a fault as it invokes. */
public class Unruly implements Adapter {
  public static void main(String[] arguments) throws Exception {
    Driver.serve(new Unruly());
  }

  static void unrulyRefusal(Throwable cause) {
    throw new IllegalStateException("no", cause);
  }

  public Map<String, Object> hello() {
    List<String> ops = List.of("open", "write", "allocate", "invoke");
    return Map.of("binding", "unruly", "ops", ops, "routes", List.of("array"));
  }

  public Map<String, Object> perform(Request request) {
    switch (request.text("op")) {
      case "write" -> ((float[]) request.part("buffer").buffer().value())[0] = 1;
      case "allocate" -> Binding.run(() -> unrulyRefusal(null));
      case "invoke" -> Binding.run(() -> unrulyRefusal(new InternalError("a fault")));
      default -> {}
    }
    return Map.of();
  }

  public void end() {}
}
