/// What dart:io has no call for, from the C library of a Unix system.
library;

import 'dart:convert';
import 'dart:ffi';

final process = DynamicLibrary.process();
final malloc = process.lookupFunction<Pointer Function(Size), Pointer Function(int)>('malloc');
final _free = process.lookupFunction<Void Function(Pointer), void Function(Pointer)>('free');

T withCString<T>(String text, T Function(Pointer) use) {
  final bytes = [...utf8.encode(text), 0];
  final string = malloc(bytes.length).cast<Uint8>()..asTypedList(bytes.length).setAll(0, bytes);
  try {
    return use(string);
  } finally {
    _free(string);
  }
}

bool hardLink(String existing, String created) {
  final link = process
      .lookupFunction<Int Function(Pointer, Pointer), int Function(Pointer, Pointer)>('link');
  return withCString(existing, (from) => withCString(created, (to) => link(from, to))) == 0;
}

bool makeReadOnly(String path) {
  const ownerReads = 0x100;
  final chmod = process.lookupFunction<Int Function(Pointer, Uint32), int Function(Pointer, int)>(
    'chmod',
  );
  return withCString(path, (name) => chmod(name, ownerReads)) == 0;
}

/// Each `NAME=value`. `Platform.environment` does not see what is set after the start.
Set<String> environment() {
  if (!process.providesSymbol('environ')) return {};
  final length = process.lookupFunction<Size Function(Pointer), int Function(Pointer)>('strlen');
  final entries = process.lookup<Pointer<Pointer<Uint8>>>('environ').value;
  return {
    for (var at = 0; entries != nullptr && entries[at] != nullptr; at++)
      utf8.decode(entries[at].asTypedList(length(entries[at])), allowMalformed: true),
  };
}

/// glibc's `struct mallinfo2`.
final class _HeapInfo extends Struct {
  @Size()
  external int arena, ordblks, smblks, hblks, hblkhd, usmblks, fsmblks, uordblks, fordblks, keep;
}

final countsHeap = process.providesSymbol('mallinfo2') && process.providesSymbol('dlvsym');

/// Under --heap-check there are two C heaps. Linked code gets the checking allocator's, whose
/// functions are found only by their version, and a lookup by name gets glibc's own.
final _heapInfos = <Pointer>{process.lookup('mallinfo2'), _versioned('mallinfo2', 'GLIBC_2.33')}
  ..remove(nullptr);

Pointer _versioned(String name, String version) {
  final find = process
      .lookupFunction<
        Pointer Function(Pointer, Pointer, Pointer),
        Pointer Function(Pointer, Pointer, Pointer)
      >('dlvsym');
  return withCString(name, (name) => withCString(version, (label) => find(nullptr, name, label)));
}

int heapBytes() => _heapInfos.fold(0, (total, function) {
  final info = function.cast<NativeFunction<_HeapInfo Function()>>();
  final heap = info.asFunction<_HeapInfo Function()>()();
  return total + heap.uordblks + heap.hblkhd;
});
