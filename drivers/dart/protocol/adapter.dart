/// What the loop asks of an adapter.
library;

import 'dart:async';
import 'dart:io';
import 'dart:typed_data';

typedef Json = Map<String, dynamic>;

/// The binding has no public call for this.
class Unsupported implements Exception {
  Unsupported(this.message);
  final String message;
}

class Refused implements Exception {
  Refused(this.message, [this.stack]);
  final String message;
  final StackTrace? stack;
}

/// It runs during the binding's calls.
final bindingClock = Stopwatch();

/// Whatever is thrown in here is the binding's refusal. Elsewhere it is the driver's error.
T bindingCall<T>(T Function() call) {
  bindingClock.start();
  try {
    return call();
  } catch (error, stack) {
    _refuse(error, stack);
  } finally {
    bindingClock.stop();
  }
}

/// The same for a call that gives a future, whose error is a refusal too.
Future<T> bindingFuture<T>(Future<T> Function() call) async {
  bindingClock.start();
  try {
    return await call();
  } catch (error, stack) {
    _refuse(error, stack);
  } finally {
    bindingClock.stop();
  }
}

Never _refuse(Object error, StackTrace stack) {
  if (error is Unsupported || error is Refused) Error.throwWithStackTrace(error, stack);
  if (error is StackOverflowError) {
    // Dart lets a program catch what is a crash in other languages.
    stderr.writeln('$error\n$stack');
    exit(255);
  }
  throw Refused('$error', stack);
}

/// How to make an interpreter. With `bytes`, the binding is given those and not the path.
typedef Opening<I> = ({String path, Uint8List? bytes, I? shared, int? threads, bool? xnnpack});

/// How the caller takes one result. `into` is the caller's buffer, for the binding to fill.
typedef Wanted = ({String route, String dtype, Object? into, bool dequantize});

/// One method for each request in the protocol's reference. `I` is an interpreter, `T` a tensor.
///
/// A buffer is a typed list such as a `Float32List` on the routes `array` and `view`, nested lists
/// on `nested`, a `Uint8List` on `bytes`, and a `ByteBuffer` on `byte-buffer`. So are results.
/// Strings are in plain lists, and float16 is doubles in nested ones.
abstract class Adapter<I extends Object, T extends Object> {
  /// The handshake. The loop adds the keys that are its own.
  Json hello();

  FutureOr<I> open(Opening<I> opening);

  /// The `input` or `output` at a position, or the tensor with an `index`.
  T tensor(I interpreter, String kind, int number) => _lacking('tensor');

  String version() => _lacking('version');

  /// Releases the `model` or the `options`.
  void release(I interpreter, String what) => _lacking('release');

  FutureOr<void> close(I interpreter) => _lacking('close');

  ({int inputs, int outputs}) counts(I interpreter) => _lacking('counts');

  int find(I interpreter, String side, String name) => _lacking('find');

  /// One field, or null where the binding has no call for it.
  Object? info(T tensor, String field) => _lacking('info');

  void resize(I interpreter, int position, List<int> shape, bool strict) => _lacking('resize');

  void allocate(I interpreter) => _lacking('allocate');

  void invoke(I interpreter) => _lacking('invoke');

  void reset(I interpreter) => _lacking('reset');

  void write(T tensor, String route, Object buffer) => _lacking('write');

  Object read(T tensor, Wanted wanted) => _lacking('read');

  /// The binding's one call that writes, invokes and reads. Results go by position.
  FutureOr<Map<int, Object>> run(I interpreter, List<Object> inputs, Map<int, Wanted> wanted) =>
      _lacking('run');

  /// For the op `overlap`: begins the binding's asynchronous run before it awaits anything.
  Future<Map<int, Object>> runAsync(I interpreter, List<Object> inputs, Map<int, Wanted> wanted) =>
      _lacking('overlap');

  /// `{key: {'inputs': [names], 'outputs': [names]}}`
  Json signatures(I interpreter) => _lacking('signatures');

  Map<String, Object> callSignature(
    I interpreter,
    String key,
    Map<String, Object> inputs,
    Map<String, Wanted> wanted,
  ) => _lacking('call');

  Never _lacking(String op) => throw Unsupported('no call for $op');
}
