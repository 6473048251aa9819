// The Dart template, filled in with unchecked calls on the C API.

import 'dart:ffi';
import 'dart:io';
import 'dart:typed_data';

import 'protocol/protocol.dart';

final _library = DynamicLibrary.open(Platform.environment['TFLITE_C_LIBRARY']!);
final _leaks = Platform.environment.containsKey('LEAK_MODELS');
final _malloc = DynamicLibrary.process()
    .lookupFunction<Pointer<Uint8> Function(Size), Pointer<Uint8> Function(int)>('malloc');
final _free = DynamicLibrary.process()
    .lookupFunction<Void Function(Pointer), void Function(Pointer)>('free');

final _createModel = _library
    .lookupFunction<Pointer Function(Pointer, Size), Pointer Function(Pointer, int)>(
      'TfLiteModelCreate',
    );
final _create = _library
    .lookupFunction<Pointer Function(Pointer, Pointer), Pointer Function(Pointer, Pointer)>(
      'TfLiteInterpreterCreate',
    );
final _resize = _library
    .lookupFunction<
      Int32 Function(Pointer, Int32, Pointer, Int32),
      int Function(Pointer, int, Pointer, int)
    >('TfLiteInterpreterResizeInputTensor');
final _byteSize = _library.lookupFunction<Size Function(Pointer), int Function(Pointer)>(
  'TfLiteTensorByteSize',
);

void _delete(String name, Pointer object) =>
    _library.lookupFunction<Void Function(Pointer), void Function(Pointer)>(name)(object);

void _step(String name, Pointer object) => _check(
  () => _library.lookupFunction<Int32 Function(Pointer), int Function(Pointer)>(name)(object),
);

void _copy(String name, Pointer tensor, Pointer data, int size) => _check(
  () => _library.lookupFunction<
    Int32 Function(Pointer, Pointer, Size),
    int Function(Pointer, Pointer, int)
  >(name)(tensor, data, size),
);

void _check(int Function() call) {
  final status = bindingCall(call);
  if (status != 0) throw Refused('status $status');
}

Pointer<Uint8> _native(TypedData data) =>
    _malloc(data.lengthInBytes + 1)
      ..asTypedList(data.lengthInBytes).setAll(0, Uint8List.sublistView(data));

typedef Interpreter = ({Pointer content, Pointer model, Pointer interpreter});

Future<void> main() => serve(MyAdapter.new);

class MyAdapter extends Adapter<Interpreter, Pointer> {
  @override
  Json hello() => {
    'binding': 'dart:ffi',
    'ops': ['open', 'release', 'close', 'resize', 'allocate', 'write', 'invoke', 'read'],
    'routes': ['array', 'bytes', 'nested'],
  };

  @override
  Interpreter open(Opening<Interpreter> opening) {
    if (opening.shared != null || opening.threads != null || opening.xnnpack == true) {
      throw Unsupported('there are no options');
    }
    final bytes = opening.bytes ?? bindingCall<Uint8List>(File(opening.path).readAsBytesSync);
    final content = _native(bytes);
    final model = _createModel(content, bytes.length);
    if (model == nullptr) throw Refused('not a model');
    return (content: content, model: model, interpreter: _create(model, nullptr));
  }

  @override
  void close(Interpreter opened) {
    _delete('TfLiteInterpreterDelete', opened.interpreter);
    _delete('TfLiteModelDelete', opened.model);
    if (!_leaks) _free(opened.content);
  }

  @override
  Pointer tensor(Interpreter opened, String kind, int number) =>
      _library.lookupFunction<Pointer Function(Pointer, Int32), Pointer Function(Pointer, int)>(
        'TfLiteInterpreterGet${{'input': 'Input', 'output': 'Output'}[kind] ?? ''}Tensor',
      )(opened.interpreter, number);

  @override
  void resize(Interpreter opened, int position, List<int> shape, bool strict) {
    final sizes = _native(Int32List.fromList(shape));
    _check(() => _resize(opened.interpreter, position, sizes, shape.length));
    _free(sizes);
  }

  @override
  void allocate(Interpreter opened) =>
      _step('TfLiteInterpreterAllocateTensors', opened.interpreter);

  @override
  void invoke(Interpreter opened) => _step('TfLiteInterpreterInvoke', opened.interpreter);

  @override
  void write(Pointer tensor, String route, Object buffer) {
    Iterable flat(dynamic rows) => rows is List ? rows.expand(flat) : [rows];
    if (buffer is! TypedData && flat(buffer).any((element) => element is! double)) {
      throw Unsupported('lists hold only float32');
    }
    final data = buffer is TypedData ? buffer : Float32List.fromList([...flat(buffer)]);
    final native = _native(data);
    _copy('TfLiteTensorCopyFromBuffer', tensor, native, data.lengthInBytes);
    _free(native);
  }

  @override
  Object read(Pointer tensor, Wanted wanted) {
    if (wanted.into != null || wanted.route != 'bytes' && wanted.dtype != 'float32') {
      throw Unsupported('a result is a new list of bytes or float32');
    }
    final size = _byteSize(tensor), native = _malloc(size + 1);
    _copy('TfLiteTensorCopyToBuffer', tensor, native, size);
    final bytes = Uint8List.fromList(native.asTypedList(size));
    _free(native);
    return wanted.route == 'bytes' ? bytes : bytes.buffer.asFloat32List();
  }
}
