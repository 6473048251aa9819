import 'dart:async';
import 'dart:io';
import 'dart:isolate';

export 'dart:typed_data';

export 'package:meta/meta.dart';

const kIsWeb = false, kDebugMode = false, kProfileMode = false, kReleaseMode = true;

void debugPrint(String? message, {int? wrapWidth}) => stderr.writeln(message);

bool listEquals<T>(List<T>? one, List<T>? other) {
  if (one == null || other == null) return one == other;
  return one.length == other.length && one.indexed.every((each) => each.$2 == other[each.$1]);
}

Future<R> compute<M, R>(FutureOr<R> Function(M) work, M message, {String? debugLabel}) =>
    Isolate.run(() => work(message), debugName: debugLabel);
