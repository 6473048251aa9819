/// Collecting garbage, and measuring what is left.
library;

import 'dart:ffi';
import 'dart:io';
import 'dart:typed_data';

import 'adapter.dart';
import 'buffers.dart';
import 'libc.dart';

const _largestBlock = 1 << 18;
const _churnRounds = 4;
const _youngBytes = 1 << 16;
// So large that it starts in the old generation, which only a full collection clears.
const _ballastBytes = 1 << 20;
const _mostBallast = 2000;

final _planted = <RandomAccessFile>[];

final memoryExtensions = [
  'memory',
  if (countsHeap) 'allocations',
  if (Platform.isLinux || Platform.isAndroid) 'plant',
];

/// Answers `collect`, with what the process holds.
Future<Json> collect() async {
  // Young garbage keeps native memory and old objects alive, and a full collection leaves it.
  await _collectGarbage(_youngBytes);
  final ballast = await _collectGarbage(_ballastBytes);
  // Resident memory swings by tens of megabytes with Dart's heap, so alone it would hide a leak.
  final held = {
    'allocated': countsHeap ? heapBytes() + _dartHeap(ballast) : null,
    'resident': ProcessInfo.currentRss,
    'files': _count('/proc/self/fd'),
    'threads': _count('/proc/self/task'),
  };
  for (var round = 0; round < _churnRounds; round++) {
    for (var size = 16; size <= _largestBlock; size += size >> 2) {
      Uint8List(size * 4).fillRange(0, size * 4, junk);
    }
  }
  return held;
}

/// Dart has no call that collects, so this makes garbage until the first of it has gone.
Future<List<WeakReference>> _collectGarbage(int size) async {
  final ballast = <WeakReference>[];
  do {
    ballast.add(WeakReference(Uint8List(size)));
    // Finalizers run in a later turn of the event loop.
    await Future<void>.delayed(Duration.zero);
  } while (ballast.first.target != null && ballast.length < _mostBallast);
  await Future<void>.delayed(Duration.zero);
  return ballast;
}

/// Leaves a thread or an open file behind.
void plant(String what) {
  if (what == 'file') return _planted.add(File('/dev/null').openSync());
  final start = process
      .lookupFunction<
        Int Function(Pointer, Pointer, Pointer, Pointer),
        int Function(Pointer, Pointer, Pointer, Pointer)
      >('pthread_create');
  start(malloc(sizeOf<Pointer>()), nullptr, process.lookup('pause'), nullptr);
}

int? _count(String path) {
  final folder = Directory(path);
  return folder.existsSync() ? folder.listSync(followLinks: false).length : null;
}

/// By the VM's embedding API. What outlives a collection is in the old generation.
int _dartHeap(List<WeakReference> ballast) {
  const metric = 'Dart_IsolateGroupHeapOldUsedMetric';
  if (!process.providesSymbol(metric)) return 0;
  final group = process.lookupFunction<Pointer Function(), Pointer Function()>(
    'Dart_CurrentIsolateGroup',
  );
  final used = process.lookupFunction<Int64 Function(Pointer), int Function(Pointer)>(metric);
  return used(group()) - _ballastBytes * ballast.where((each) => each.target != null).length;
}
