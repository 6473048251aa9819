/// A tensor's elements, between their bytes and Dart's own numbers.
library;

import 'dart:math';
import 'dart:typed_data';

import 'adapter.dart';

typedef _View = TypedData Function(ByteBuffer, int, int);

final _lists = <String, (int, _View)>{
  'float32': (4, Float32List.view),
  'float64': (8, Float64List.view),
  'int8': (1, Int8List.view),
  'int16': (2, Int16List.view),
  'int32': (4, Int32List.view),
  'int64': (8, Int64List.view),
  'uint8': (1, Uint8List.view),
  'uint16': (2, Uint16List.view),
  'uint32': (4, Uint32List.view),
  'uint64': (8, Uint64List.view),
};

final _halves = {'float16': _Half(fractionBits: 10), 'bfloat16': _Half(fractionBits: 7)};

/// A float of 16 bits, which a Dart program holds as a double.
class _Half {
  _Half({required this.fractionBits});

  static const _sign = 0x8000;
  final int fractionBits;
  late final _infinity = (_sign - 1) >> fractionBits << fractionBits;
  late final _bitsOf = {for (var bits = 0; bits <= _infinity; bits++) value(bits): bits};

  double value(int bits) {
    if (bits >= _sign) return -value(bits - _sign);
    if (bits >= _infinity) return bits == _infinity ? double.infinity : double.nan;
    final exponent = max(bits >> fractionBits, 1), bias = _infinity >> (fractionBits + 1);
    final significand = bits - ((exponent - 1) << fractionBits);
    return significand * pow(2.0, exponent - bias - fractionBits).toDouble();
  }

  /// Null if it would have to be rounded.
  int? bits(double value) {
    if (value.isNaN) return _infinity | 1 << (fractionBits - 1);
    final bits = _bitsOf[value.abs()];
    return bits != null && value.isNegative ? bits | _sign : bits;
  }
}

(int, _View) _listOf(String dtype) =>
    _lists[dtype] ?? (throw Unsupported('Dart has no list of $dtype'));

/// A typed list over the same memory.
TypedData typedList(String dtype, Uint8List bytes) {
  final (width, view) = _listOf(dtype);
  return view(bytes.buffer, bytes.offsetInBytes, bytes.length ~/ width);
}

String typeOf(TypedData list) => switch (list) {
  Float32List() => 'float32',
  Float64List() => 'float64',
  Int8List() => 'int8',
  Int16List() => 'int16',
  Int32List() => 'int32',
  Int64List() => 'int64',
  Uint16List() => 'uint16',
  Uint32List() => 'uint32',
  Uint64List() => 'uint64',
  _ => 'uint8',
};

/// What a plain list holds for these bytes.
Iterable plainElements(String dtype, Uint8List bytes) {
  if (dtype == 'bool') return bytes.map((byte) => byte != 0);
  if (_halves[dtype] case final half?) return Uint16List.sublistView(bytes).map(half.value);
  return typedList(dtype, bytes) as List;
}

/// As `dtype` if they are of that type, and else as Dart holds them: to round or wrap what a binding
/// gave would repair it. Only float32 is rounded, since Dart cannot compute in it.
({String dtype, Uint8List bytes}) packed(String dtype, List elements) {
  if (!_lists.containsKey(dtype) && !_halves.containsKey(dtype) && dtype != 'bool') {
    throw Unsupported('Dart has no $dtype');
  }
  for (final tried in [dtype, 'bool', 'int64', 'float64']) {
    if (_exactly(tried, elements) case final list?) {
      return (dtype: tried, bytes: Uint8List.sublistView(list));
    }
  }
  throw ArgumentError('a result must be lists of doubles, ints, bools or strings alone');
}

TypedData? _exactly(String dtype, List elements) {
  if (dtype == 'bool') {
    if (elements.any((each) => each is! bool)) return null;
    return Uint8List.fromList([for (final bool each in elements) each ? 1 : 0]);
  }
  final isFloat = dtype.contains('float');
  if (elements.any((each) => isFloat ? each is! double : each is! int)) return null;
  if (_halves[dtype] case final half?) {
    final bits = [for (final double each in elements) half.bits(each)];
    return bits.contains(null) ? null : Uint16List.fromList(bits.cast());
  }
  final list = typedList(dtype, Uint8List(_listOf(dtype).$1 * elements.length)) as List;
  for (final (at, element) in elements.indexed) {
    list[at] = element;
    if (!isFloat && list[at] != element) return null;
  }
  return list as TypedData;
}
