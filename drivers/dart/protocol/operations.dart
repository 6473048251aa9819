/// Each request, in terms of an adapter's methods and the names that a case has given.
library;

import 'dart:async';
import 'dart:io';
import 'dart:typed_data';

import 'adapter.dart';
import 'buffers.dart';
import 'files.dart';
import 'outcomes.dart';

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
  Future<Json> perform(Json request) async {
    final String op = request['op'];
    if (!_ops.contains(op)) throw Unsupported('no call for $op');
    late final interpreter = _named(request['on']).interpreter;
    switch (op) {
      case 'version':
        return {'version': _adapter.version()};
      case 'open':
        await _open(request);
      case 'release':
        _release(request['on'], request['what']);
      case 'close':
        _named(request['on']).isClosed = true;
        await _adapter.close(interpreter);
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
        final buffer = _buffers.input(request, request['buffer'], 'buffer');
        _adapter.write(_tensor(request), request['route'], buffer);
      case 'read':
        final wanted = _wanted(request, request['route']);
        final value = _adapter.read(_tensor(request), wanted);
        return {'tensor': _buffers.result(wanted.into ?? value, request, wanted.route)};
      case 'run':
        final run = _prepare(request);
        return _results(
          request,
          run.wanted,
          await _adapter.run(interpreter, run.inputs, run.wanted),
        );
      case 'overlap':
        return {'runs': await _overlap(request)};
      case 'signatures':
        return {'signatures': _adapter.signatures(interpreter)};
      case 'call':
        return {'named': _call(interpreter, request)};
      default:
        throw Unsupported('this loop does not know $op');
    }
    return {};
  }

  Future<void> end() async {
    final left = _opened.values.toList();
    _opened.clear();
    _handles.clear();
    await Future.forEach(left, _closeIfOpen);
  }

  Future<void> _closeIfOpen(_Opened<I>? opened) async {
    if (opened != null && !opened.isClosed && _ops.contains('close')) {
      await _adapter.close(opened.interpreter);
    }
  }

  _Opened<I> _named(String name) => _opened[name] ?? (throw NoInterpreter());

  T _tensor(Json request) {
    final MapEntry(key: kind, value: which) = (request['target'] as Json).entries.single;
    if (kind == 'handle') return _handles[which]!;
    return _adapter.tensor(_named(request['on']).interpreter, kind, which);
  }

  Future<void> _open(Json request) async {
    final path = _files.modelPath(request);
    final bytes = request['source'] == 'bytes' ? File(path).readAsBytesSync() : null;
    final shared = request['share'] == null ? null : _named(request['share']).interpreter;
    // Leak cases open one name again and again.
    await _closeIfOpen(_opened.remove(request['on']));
    if (bytes != null) _buffers.hold(request['hold'], bytes, 'uint8', 'bytes');
    final interpreter = await _adapter.open((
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

  ({List<Object> inputs, Map<int, Wanted> wanted}) _prepare(Json run) => (
    inputs: [
      for (final (at, buffer) in (run['inputs'] as List).indexed) _buffers.input(run, buffer, at),
    ],
    wanted: {for (final Json each in run['outputs']) each['position']: _wanted(each, run['route'])},
  );

  Json _results(Json run, Map<int, Wanted> wanted, Map<int, Object> outputs) {
    final given = (run['outputs'] as List).takeWhile((each) => outputs[each['position']] != null);
    return {
      'tensors': [
        for (final Json each in given)
          _buffers.result(
            wanted[each['position']]!.into ?? outputs[each['position']]!,
            each,
            run['route'],
          ),
      ],
    };
  }

  /// Every run begins before any is waited for, and no result is read until all have ended.
  Future<List<Json>> _overlap(Json request) async {
    final runs = <Json>[
      for (final Json run in request['runs']) {'watch': request['watch'], ...run},
    ];
    final prepared = runs.map(_prepare).toList();
    final pending = [
      for (final (at, (:inputs, :wanted)) in prepared.indexed)
        Future.sync(() => _adapter.runAsync(_named(runs[at]['on']).interpreter, inputs, wanted)),
    ];
    await Future.wait(pending.map((run) => run.then((_) {}, onError: (_) {})));
    return [
      for (final (at, run) in runs.indexed)
        await outcome(request, () async => _results(run, prepared[at].wanted, await pending[at])),
    ];
  }

  Json _call(I interpreter, Json request) {
    final String route = request['route'];
    final Json given = request['inputs'], asked = request['outputs'];
    final inputs = given.map(
      (name, buffer) => MapEntry(name, _buffers.input(request, buffer, name)),
    );
    final wanted = asked.map((name, each) => MapEntry(name, _wanted(each, route)));
    final outputs = _adapter.callSignature(interpreter, request['key'], inputs, wanted);
    return outputs.map(
      (name, value) => MapEntry(name, _buffers.result(value, asked[name] ?? {}, route)),
    );
  }
}
