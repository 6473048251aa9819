// A binding that changes its input, refuses to allocate, and overflows its stack as it invokes.

import 'dart:typed_data';

import 'protocol/protocol.dart';

Future<void> main() => serve(Unruly.new);

Never unrulyRefusal() => throw StateError('no');
int endless(int depth) => endless(depth + 1) + 1;

class Unruly extends Adapter<Object, Object> {
  @override
  Json hello() => {
    'binding': 'unruly',
    'ops': ['open', 'write', 'allocate', 'invoke', 'run', 'overlap'],
    'routes': ['array'],
  };

  @override
  Object open(Opening<Object> opening) => this;

  @override
  Object tensor(Object interpreter, String kind, int number) => this;

  @override
  void write(Object tensor, String route, Object buffer) => (buffer as Float32List)[0] = 1;

  @override
  void allocate(Object interpreter) => bindingCall(unrulyRefusal);

  @override
  void invoke(Object interpreter) => bindingCall(() => endless(0));

  /// Its output is its input, whatever type is wanted.
  @override
  Map<int, Object> run(Object interpreter, List<Object> inputs, Map<int, Wanted> wanted) =>
      inputs.asMap();

  final _shared = Float32List(1);

  /// Each run gives the same list, which ends with the count of the runs.
  @override
  Future<Map<int, Object>> runAsync(Object _, List<Object> inputs, Map<int, Wanted> wanted) =>
      bindingFuture(() async {
        await Future<void>.delayed(Duration(milliseconds: 5 * inputs.length));
        if (inputs.isEmpty) unrulyRefusal();
        return {0: _shared..[0] += 1};
      });
}
