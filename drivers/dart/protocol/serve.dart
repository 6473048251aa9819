/// Reading requests and writing replies, and the requests that need no binding.
library;

import 'dart:convert';
import 'dart:ffi';
import 'dart:io';
import 'dart:isolate';

import 'adapter.dart';
import 'buffers.dart';
import 'files.dart';
import 'memory.dart';
import 'operations.dart';
import 'outcomes.dart';
import 'watch.dart';

const _timed = ['write', 'invoke', 'read', 'run', 'call'];

/// Answers requests until stdin closes. `make` loads the binding.
Future<void> serve<I extends Object, T extends Object>(Adapter<I, T> Function() make) async {
  final loop = _Loop(make);
  var skipping = false;
  // With no open port, a future that never completes would end the process, and not hang.
  ReceivePort();
  await for (final line in stdin.transform(utf8.decoder).transform(const LineSplitter())) {
    final Json request = jsonDecode(line);
    final ends = request['op'] == 'end';
    final reply = skipping && !ends
        ? {'status': 'unsupported', 'message': 'an earlier request of this case was not run'}
        : await loop.answer(request);
    skipping = !ends && ['unsupported', 'error'].contains(reply['status']);
    final whole = {'n': request['n'], ...reply, 'guards': loop.buffers.takeGuards()};
    stdout.add(utf8.encode('\n@@tflc ${jsonEncode(whole)}\n'));
    await stdout.flush();
  }
  loop.files.close();
  await stderr.flush();
  exit(0);
}

class _Loop<I extends Object, T extends Object> {
  _Loop(this._make);

  final Adapter<I, T> Function() _make;
  final files = Files();
  late final buffers = Buffers(files);
  late final _adapter = _make();
  late final _operations = Operations(_adapter, files, buffers);
  ProcessWatch? _watch;

  Future<Json> answer(Json request) async {
    bindingClock.reset();
    final reply = await outcome(request, () => _perform(request));
    final changed = [...buffers.takeChanges(), if (request['op'] == 'end') ...?_watch?.changes()];
    return {
      ...reply,
      // An adapter that marks no call leaves the timing to the runner.
      if (_timed.contains(request['op']) && bindingClock.elapsedTicks > 0)
        'seconds': bindingClock.elapsedTicks / bindingClock.frequency,
      if (changed.isNotEmpty) 'changed': changed,
    };
  }

  Future<Json> _perform(Json request) async {
    switch (request['op']) {
      case 'hello':
        files.nameFolder(request['folder']);
        final hello = _hello();
        _watch = ProcessWatch();
        return {'hello': hello};
      case 'echo':
        return buffers.echo(request);
      case 'recall':
        return {'tensor': buffers.recall(request['name'])};
      case 'scribble':
        buffers.scribble(request['name']);
      case 'collect':
        return {'memory': await collect()};
      case 'plant':
        plant(request['what']);
      case 'file':
        files.change(request);
      case 'end':
        buffers.forget();
        await _operations.end();
        files.clear();
      default:
        return _operations.perform(request);
    }
    return {};
  }

  Json _hello() => {
    'protocol': 1,
    'library': Platform.environment['TFLITE_C_LIBRARY'],
    // Isolates share no objects, so there is neither `thread` nor `together`.
    'extensions': ['reuse', 'relative', 'watch', ...memoryExtensions],
    'remote': files.isRemote,
    'platform': '${Abi.current()}'.replaceFirst('_', '-'),
    ..._adapter.hello(),
  };
}
