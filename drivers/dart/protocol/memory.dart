/// Collecting garbage, and measuring what is left.
library;

import 'dart:ffi';
import 'dart:io';
import 'dart:typed_data';

import 'adapter.dart';
import 'buffers.dart';

const _largestBlock = 1 << 18;
const _mostRounds = 200;

final _process = DynamicLibrary.process();
final _planted = <RandomAccessFile>[];

final memoryExtensions = ['memory', if (Platform.isLinux || Platform.isAndroid) 'plant'];

/// Dart has no call that collects, so this makes garbage until an old object has gone.
Future<void> collect() async {
  Object? witness = Object();
  final reference = WeakReference(witness);
  for (var round = 0; round < _mostRounds && reference.target != null; round++) {
    final blocks = [
      for (var size = 16; size <= _largestBlock; size += size >> 2)
        Uint8List(size * 4)..fillRange(0, size * 4, junk),
    ];
    // After a few rounds, it has moved to the heap that only a full collection clears.
    if (round == 8 && blocks.isNotEmpty) witness = null;
    // Finalizers run in a later turn of the event loop.
    await Future<void>.delayed(Duration.zero);
  }
}

/// Resident memory swings by tens of megabytes as Dart's heap does, so it alone would hide a leak.
Json measure() => {
  'resident': ProcessInfo.currentRss,
  'allocated': _process.providesSymbol('mallinfo2') ? _cHeap() + _dartHeap() : null,
  'files': _count('/proc/self/fd'),
  'threads': _count('/proc/self/task'),
};

/// Leaves a thread or an open file behind.
void plant(String what) {
  if (what == 'file') return _planted.add(File('/dev/null').openSync());
  final start = _process
      .lookupFunction<
        Int Function(Pointer, Pointer, Pointer, Pointer),
        int Function(Pointer, Pointer, Pointer, Pointer)
      >('pthread_create');
  final malloc = _process.lookupFunction<Pointer Function(Size), Pointer Function(int)>('malloc');
  start(malloc(sizeOf<Pointer>()), nullptr, _process.lookup('pause'), nullptr);
}

int? _count(String path) {
  final folder = Directory(path);
  return folder.existsSync() ? folder.listSync(followLinks: false).length : null;
}

/// glibc's `struct mallinfo2`.
final class _HeapInfo extends Struct {
  @Size()
  external int arena, ordblks, smblks, hblks, hblkhd, usmblks, fsmblks, uordblks, fordblks, keep;
}

int _cHeap() {
  final heap = _process.lookupFunction<_HeapInfo Function(), _HeapInfo Function()>('mallinfo2')();
  return heap.uordblks + heap.hblkhd;
}

/// By the VM's embedding API. What outlives a collection is in the old generation.
int _dartHeap() {
  const metric = 'Dart_IsolateGroupHeapOldUsedMetric';
  if (!_process.providesSymbol(metric)) return 0;
  final group = _process.lookupFunction<Pointer Function(), Pointer Function()>(
    'Dart_CurrentIsolateGroup',
  );
  return _process.lookupFunction<Int64 Function(Pointer), int Function(Pointer)>(metric)(group());
}
