/// Reading requests and writing replies, and the requests that need no binding.
library;

import 'dart:convert';
import 'dart:ffi';
import 'dart:io';

import 'adapter.dart';
import 'buffers.dart';
import 'files.dart';
import 'memory.dart';
import 'operations.dart';

/// Answers requests until stdin closes. `make` loads the binding.
Future<void> serve<I extends Object, T extends Object>(Adapter<I, T> Function() make) async {
  final loop = _Loop(make);
  var skipping = false;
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
}

class _Loop<I extends Object, T extends Object> {
  _Loop(this._make);

  final Adapter<I, T> Function() _make;
  final files = Files();
  late final buffers = Buffers(files);
  late final _adapter = _make();
  late final _operations = Operations(_adapter, files, buffers);

  Future<Json> answer(Json request) async {
    try {
      return {'status': 'ok', ...await _perform(request)};
    } on Refused catch (refusal) {
      return {'status': 'refused', 'message': refusal.message};
    } on NoInterpreter {
      return {'status': 'refused', 'no_interpreter': true};
    } on Unsupported catch (lack) {
      return {'status': 'unsupported', 'message': lack.message};
    } catch (error, trace) {
      stderr.writeln('$error\n$trace');
      return {'status': 'error', 'message': '$error'};
    }
  }

  Future<Json> _perform(Json request) async {
    switch (request['op']) {
      case 'hello':
        return {'hello': _hello()};
      case 'echo':
        return {'tensor': buffers.echo(request['buffer'])};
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
        _operations.end();
        files.clear();
      default:
        return _operations.perform(request);
    }
    return {};
  }

  Json _hello() => {
    'protocol': 1,
    'library': Platform.environment['TFLITE_C_LIBRARY'],
    'extensions': ['reuse', ...memoryExtensions],
    'remote': files.isRemote,
    'platform': '${Abi.current()}'.replaceFirst('_', '-'),
    ..._adapter.hello(),
  };
}
