import conformance.driver.Binding;
import conformance.driver.CallerBuffer;
import conformance.driver.Request;
import conformance.driver.Unsupported;
import java.nio.ByteBuffer;
import java.util.AbstractMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.tensorflow.lite.Tensor;

/**
 * The map of output buffers that a run fills. A caller who knows the model sizes them in advance,
 * even for a run that resizes. The driver must ask the binding, so it waits until the binding reads
 * the map, which a run does after the invoke.
 */
final class Outputs<K> extends AbstractMap<K, Object> {
  private final Function<K, Tensor> findTensor;
  private final Map<K, Request> wanted = new LinkedHashMap<>();
  private final Map<K, CallerBuffer> buffers = new LinkedHashMap<>();
  private final Set<K> leftNull = new HashSet<>();

  Outputs(Function<K, Tensor> findTensor) {
    this.findTensor = findTensor;
  }

  void want(K key, Request result) {
    if (result.flag("dequantize")) {
      throw new Unsupported("no call dequantizes");
    }
    wanted.put(key, result);
    if (result.has("into")) {
      buffers.put(key, result.into());
    }
  }

  /**
   * A signature's run reads the map before it resizes to fit an array. So such a result is left
   * null, and copied from its tensor afterwards, as the binding allows for unknown shapes.
   */
  void wantFromSignature(K key, Request result) {
    want(key, result);
    boolean mayResize = Set.of("array", "nested").contains(result.route());
    if (mayResize && !result.has("into") && !result.text("dtype").equals("string")) {
      leftNull.add(key);
    }
  }

  @Override
  public Set<Entry<K, Object>> entrySet() {
    Map<K, Object> values = new LinkedHashMap<>();
    for (K key : wanted.keySet()) {
      values.put(
          key, leftNull.contains(key) ? null : buffers.computeIfAbsent(key, this::blank).value());
    }
    return values.entrySet();
  }

  private CallerBuffer blank(K key) {
    Tensor tensor = findTensor.apply(key);
    int[] shape = tensor.shape();
    int byteLength = tensor.numBytes();
    return Binding.callback(() -> wanted.get(key).blank(shape, byteLength));
  }

  Map<K, Object> encode() {
    for (K key : leftNull) {
      Tensor tensor = Binding.get(() -> findTensor.apply(key));
      ByteBuffer view = Binding.get(tensor::asReadOnlyBuffer);
      buffers.put(key, wanted.get(key).copyOf(view, tensor.shape()));
    }
    Map<K, Object> tensors = new LinkedHashMap<>();
    wanted.keySet().forEach(key -> tensors.put(key, buffers.get(key).encode()));
    return tensors;
  }
}
