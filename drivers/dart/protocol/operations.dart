/// Each request, in terms of an adapter's methods and the names that a case has given.
library;

import 'dart:io';
import 'dart:typed_data';

import 'adapter.dart';
import 'buffers.dart';
import 'files.dart';

/// A refused `open` left nothing to call.
class NoInterpreter implements Exception {}

class _Opened<I> {
  _Opened(this.interpreter, this.bytes);
  final I interpreter;
  Uint8List? bytes;
  var isClosed = false;
}

class Operations<I extends Object, T extends Object> {
  Operations(this._adapter, this._files, this._buffers) : _ops = _adapter.hello()['ops'];

  final Adapter<I, T> _adapter;
  final Files _files;
  final Buffers _buffers;
  final List _ops;
  final _opened = <String, _Opened<I>>{};
  final _handles = <String, T>{};

  /// The keys that the reply has beside its status.
  Json perform(Json request) {
    final String op = request['op'];
    if (!_ops.contains(op)) throw Unsupported('no call for $op');
    late final interpreter = _named(request['on']).interpreter;
    switch (op) {
      case 'version':
        return {'version': _adapter.version()};
      case 'open':
        _open(request);
      case 'release':
        _release(request['on'], request['what']);
      case 'close':
        _named(request['on']).isClosed = true;
        _adapter.close(interpreter);
      case 'counts':
        final (:inputs, :outputs) = _adapter.counts(interpreter);
        return {'inputs': inputs, 'outputs': outputs};
      case 'find':
        return {'position': _adapter.find(interpreter, request['side'], request['name'])};
      case 'handle':
        _handles[request['name']] = _tensor(request);
      case 'info':
        final tensor = _tensor(request);
        return {
          'info': {for (final field in request['fields']) field: _adapter.info(tensor, field)},
        };
      case 'resize':
        final shape = List<int>.from(request['shape']);
        _adapter.resize(interpreter, request['input'], shape, request['strict']);
      case 'allocate':
        _adapter.allocate(interpreter);
      case 'invoke':
        _adapter.invoke(interpreter);
      case 'reset':
        _adapter.reset(interpreter);
      case 'write':
        final buffer = _buffers.make(request['buffer'], request['route']);
        _adapter.write(_tensor(request), request['route'], buffer);
      case 'read':
        final wanted = _wanted(request, request['route']);
        final value = _adapter.read(_tensor(request), wanted);
        return {'tensor': _buffers.result(wanted.into ?? value, request)};
      case 'run':
        return {'tensors': _run(interpreter, request)};
      case 'signatures':
        return {'signatures': _adapter.signatures(interpreter)};
      case 'call':
        return {'named': _call(interpreter, request)};
      default:
        throw Unsupported('this loop does not know $op');
    }
    return {};
  }

  void end() {
    final left = _opened.values.toList();
    _opened.clear();
    _handles.clear();
    left.forEach(_closeIfOpen);
  }

  void _closeIfOpen(_Opened<I>? opened) {
    if (opened != null && !opened.isClosed && _ops.contains('close')) {
      _adapter.close(opened.interpreter);
    }
  }

  _Opened<I> _named(String name) => _opened[name] ?? (throw NoInterpreter());

  T _tensor(Json request) {
    final MapEntry(key: kind, value: which) = (request['target'] as Json).entries.single;
    if (kind == 'handle') return _handles[which]!;
    return _adapter.tensor(_named(request['on']).interpreter, kind, which);
  }

  void _open(Json request) {
    final path = _files.place(request['model']);
    final bytes = request['source'] == 'bytes' ? File(path).readAsBytesSync() : null;
    final shared = request['share'] == null ? null : _named(request['share']).interpreter;
    // Leak cases open one name again and again.
    _closeIfOpen(_opened.remove(request['on']));
    if (bytes != null) _buffers.hold(request['hold'], bytes, 'uint8');
    final interpreter = _adapter.open((
      path: path,
      bytes: bytes,
      shared: shared,
      threads: request['threads'],
      xnnpack: request['xnnpack'],
    ));
    _opened[request['on']] = _Opened(interpreter, bytes);
  }

  void _release(String name, String what) {
    final opened = _named(name);
    switch (what) {
      case 'interpreter':
        _opened.remove(name);
      case 'bytes':
        _buffers.drop(opened.bytes);
        opened.bytes = null;
      default:
        _adapter.release(opened.interpreter, what);
    }
  }

  Wanted _wanted(Json wanted, String route) => (
    route: route,
    dtype: wanted['dtype'],
    into: wanted['into'] == null ? null : _buffers.make(wanted['into'], route),
    dequantize: wanted['dequantize'] ?? false,
  );

  List<Json> _run(I interpreter, Json request) {
    final String route = request['route'];
    final inputs = [for (final buffer in request['inputs']) _buffers.make(buffer, route)];
    final asked = {for (final Json each in request['outputs']) each['position'] as int: each};
    final wanted = asked.map((position, each) => MapEntry(position, _wanted(each, route)));
    final outputs = _adapter.run(interpreter, inputs, wanted);
    return [
      for (final position in asked.keys.takeWhile(outputs.containsKey))
        _buffers.result(wanted[position]!.into ?? outputs[position]!, asked[position]!),
    ];
  }

  Json _call(I interpreter, Json request) {
    final String route = request['route'];
    final Json given = request['inputs'], asked = request['outputs'];
    final inputs = given.map((name, buffer) => MapEntry(name, _buffers.make(buffer, route)));
    final wanted = asked.map((name, each) => MapEntry(name, _wanted(each, route)));
    final outputs = _adapter.callSignature(interpreter, request['key'], inputs, wanted);
    return outputs.map((name, value) => MapEntry(name, _buffers.result(value, asked[name] ?? {})));
  }
}
