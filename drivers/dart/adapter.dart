// A tflite-conformance driver. Fill in each TODO with calls on your binding.
//
// Check nothing and repair nothing: pass on what the request gives, however wrong. Put each call
// on the binding inside `bindingCall`, and throw `Unsupported` where it has no public call. Never
// refuse for the binding: where it gives a plain list, a position past its end is Unsupported.
// Delete the methods that it has no call for. Where a call gives a future, make `open`, `close` or
// `run` async, and await `bindingFuture`. For a Flutter package, see flutter/README.md.

import 'protocol/protocol.dart';

// TODO: the binding's types. A binding over the C API finds a library in $TFLITE_C_LIBRARY.
typedef Interpreter = Object;
typedef Tensor = Object;

Future<void> main() => serve(MyAdapter.new);

class MyAdapter extends Adapter<Interpreter, Tensor> {
  @override
  Json hello() => {
    'binding': 'my-binding', // TODO
    // TODO: name each request that you fill in below. `handle` needs only `tensor`.
    'ops': ['open', 'release', 'close', 'allocate', 'write', 'invoke', 'read'],
    // 'nested' for lists of lists, 'bytes' for a Uint8List, and 'byte-buffer' for a ByteBuffer.
    // 'view' is only for a typed list, such as a Float32List, over the tensor's own memory.
    'routes': ['array'],
    // TODO: what the binding's docs rule out, each with its source. For example:
    // {'what': 'element-types', 'types': ['string'], 'source': 'README, Supported types'}
    'limits': [],
  };

  @override
  Interpreter open(Opening<Interpreter> opening) {
    // Load opening.bytes if there are any, or else opening.path. Honour opening.threads,
    // opening.xnnpack and opening.shared, or throw Unsupported when they are set.
    throw Unsupported('open is not written yet');
  }

  @override
  void close(Interpreter interpreter) {
    // bindingCall(interpreter.close);
    throw Unsupported('close is not written yet');
  }

  @override
  Tensor tensor(Interpreter interpreter, String kind, int number) {
    // kind is 'input', 'output' or 'index'.
    throw Unsupported('tensor is not written yet');
  }

  @override
  void allocate(Interpreter interpreter) => throw Unsupported('allocate is not written yet');

  @override
  void write(Tensor tensor, String route, Object buffer) {
    // buffer is a typed list such as a Float32List, nested lists, or bytes, by route.
    throw Unsupported('write is not written yet');
  }

  @override
  void invoke(Interpreter interpreter) => throw Unsupported('invoke is not written yet');

  @override
  Object read(Tensor tensor, Wanted wanted) {
    // Return the binding's own result, or have it fill wanted.into.
    throw Unsupported('read is not written yet');
  }

  @override
  String version() => throw Unsupported('version is not written yet');

  @override
  void release(Interpreter interpreter, String what) =>
      throw Unsupported('the binding has no $what object');

  @override
  ({int inputs, int outputs}) counts(Interpreter interpreter) =>
      throw Unsupported('counts is not written yet');

  @override
  int find(Interpreter interpreter, String side, String name) =>
      throw Unsupported('find is not written yet');

  @override
  Object? info(Tensor tensor, String field) => throw Unsupported('info is not written yet');

  @override
  void resize(Interpreter interpreter, int position, List<int> shape, bool strict) =>
      throw Unsupported('resize is not written yet');

  @override
  void reset(Interpreter interpreter) => throw Unsupported('reset is not written yet');

  @override
  Map<int, Object> run(Interpreter interpreter, List<Object> inputs, Map<int, Wanted> wanted) =>
      throw Unsupported('run is not written yet');

  @override
  Future<Map<int, Object>> runAsync(
    Interpreter interpreter,
    List<Object> inputs,
    Map<int, Wanted> wanted,
  ) => throw Unsupported('overlap is not written yet');

  @override
  Json signatures(Interpreter interpreter) => throw Unsupported('signatures is not written yet');

  @override
  Map<String, Object> callSignature(
    Interpreter interpreter,
    String key,
    Map<String, Object> inputs,
    Map<String, Wanted> wanted,
  ) => throw Unsupported('call is not written yet');
}
