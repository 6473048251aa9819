/// The runner's files, or the driver's own copies of them where it runs on another machine.
library;

import 'dart:convert';
import 'dart:io';
import 'dart:math';
import 'dart:typed_data';

import 'adapter.dart';
import 'libc.dart';

const _inlineBytes = 1 << 20;

class Files {
  Files() {
    final scratch = Directory(Platform.environment['TFLITE_CONFORMANCE_SCRATCH'] ?? '');
    isRemote = scratch.path.isEmpty || !scratch.existsSync();
    _folder = scratch;
    nameFolder('tflite-conformance-${Random.secure().nextInt(1 << 32)}');
  }

  late final bool isRemote;
  late Directory _folder;
  var _isUsed = false;
  var _written = 0;

  /// By this name the runner has the folder of a driver that crashed removed by the next one.
  void nameFolder(String? name) {
    if (isRemote && name != null) _folder = Directory('${Directory.systemTemp.path}/$name');
  }

  String place(String path) => isRemote ? '${_folder.path}/$path' : path;

  /// What the binding is given for an `open` request.
  String modelPath(Json request) {
    final path = place(request['model']);
    if (request['relative'] != true) return path;
    final separator = RegExp(Platform.isWindows ? r'[/\\]' : '/');
    List<String> parts(String path) => [...path.split(separator).where((part) => part.isNotEmpty)];
    final here = parts(Directory.current.resolveSymbolicLinksSync()), there = parts(path);
    final common = here.indexed.takeWhile((part) => there.elementAtOrNull(part.$1) == part.$2);
    if (Platform.isWindows && common.isEmpty) throw Unsupported('the model is on another drive');
    return [...here.skip(common.length).map((_) => '..'), ...there.skip(common.length)].join('/');
  }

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
      if (!_folder.existsSync()) {
        // Only a temporary folder is made private.
        Directory.systemTemp.createTempSync().renameSync(_folder.path);
      }
      _isUsed = true;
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
        case 'hard-link' when !Platform.isWindows:
          if (!hardLink('${file.parent.path}/${request['to']}', file.path)) {
            throw Refused('cannot make a hard link');
          }
        case 'readonly' when !Platform.isWindows:
          if (!makeReadOnly(file.path)) throw Refused('cannot make the file read-only');
        default:
          throw Unsupported('dart:io cannot do ${request['do']} to a file');
      }
    } on FileSystemException catch (error) {
      throw Refused('$error');
    }
  }

  void clear() {
    if (isRemote && _folder.existsSync()) _folder.deleteSync(recursive: true);
    _isUsed = false;
  }

  /// A spare driver has a folder of the same name as the one at work.
  void close() {
    if (_isUsed) clear();
  }
}
