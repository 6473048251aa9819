/// The runner's files, or the driver's own copies of them where it runs on another machine.
library;

import 'dart:convert';
import 'dart:io';
import 'dart:typed_data';

import 'adapter.dart';

const _inlineBytes = 1 << 20;

class Files {
  Files() {
    final scratch = Directory(Platform.environment['TFLITE_CONFORMANCE_SCRATCH'] ?? '');
    isRemote = scratch.path.isEmpty || !scratch.existsSync();
    _folder = isRemote ? Directory.systemTemp.createTempSync() : scratch;
  }

  late final bool isRemote;
  late final Directory _folder;
  var _written = 0;

  String place(String path) => isRemote ? '${_folder.path}/$path' : path;

  Uint8List decode(Json tensor) => switch (tensor['file']) {
    String path => File(path).readAsBytesSync(),
    _ => base64.decode(tensor['data']),
  };

  Json encode(Uint8List bytes) {
    if (isRemote || bytes.length <= _inlineBytes) return {'data': base64.encode(bytes)};
    // A copy, so that a dangling list crashes as it would for a user, and not in a system call.
    final file = File('${_folder.path}/dart-$pid-${_written++}');
    return {'file': (file..writeAsBytesSync(Uint8List.fromList(bytes))).path};
  }

  /// Answers the op `file`.
  void change(Json request) {
    final file = File(place(request['path']));
    try {
      file.parent.createSync(recursive: true);
      switch (request['do']) {
        case 'write':
          file.openSync(mode: FileMode.append)
            ..setPositionSync(request['offset'])
            ..writeFromSync(base64.decode(request['data']))
            ..closeSync();
        case 'truncate':
          file.writeAsBytesSync([]);
        case 'remove':
          final kind = FileSystemEntity.typeSync(file.path, followLinks: false);
          if (kind != FileSystemEntityType.notFound) file.deleteSync(recursive: true);
        case 'folder':
          Directory(file.path).createSync();
        case 'link':
          Link(file.path).createSync(request['to']);
        default:
          throw Unsupported('dart:io cannot do ${request['do']} to a file');
      }
    } on FileSystemException catch (error) {
      throw Refused('$error');
    }
  }

  void clear() {
    for (final entry in isRemote ? _folder.listSync() : []) {
      entry.deleteSync(recursive: true);
    }
  }

  void close() {
    if (isRemote) _folder.deleteSync(recursive: true);
  }
}
