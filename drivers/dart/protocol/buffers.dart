/// The caller's buffers: made between guards, held by name, and read back.
library;

import 'dart:convert';
import 'dart:typed_data';

import 'adapter.dart';
import 'files.dart';

const junk = 0xA5;
const _guardLength = 64;

typedef _View = TypedData Function(ByteBuffer, int, int);

final _types = <String, (int, _View)>{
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

class Buffers {
  Buffers(this._files);

  final Files _files;
  final _held = <String, ({Object value, String dtype})>{};
  final _guards = <Uint8List>[];

  /// The object that a request's buffer describes.
  Object make(Json buffer, String route) {
    final String dtype = buffer['dtype'];
    final made = route == 'nested' ? _nested(buffer) : _flat(buffer, raw: route == 'bytes');
    if (buffer['reuse'] case String name) {
      return _refill(_held[name]!.value, made);
    }
    hold(buffer['hold'], made, dtype);
    return made;
  }

  void hold(String? name, Object value, String dtype) {
    if (name != null) _held[name] = (value: value, dtype: dtype);
  }

  void drop(Object? value) => _held.removeWhere((_, held) => identical(held.value, value));

  /// The tensor of a reply, for what the binding returned or filled.
  Json result(Object value, Json wanted) {
    final String dtype = wanted['into']?['dtype'] ?? wanted['dtype'] ?? 'uint8';
    hold(wanted['hold'], value, dtype);
    return _encode(value, dtype);
  }

  Json echo(Json buffer) {
    final described = {'dtype': buffer['dtype'], 'shape': buffer['shape']};
    if (buffer['strings'] case List strings) {
      return {...described, 'strings': strings};
    }
    return {..._files.encode(_bytesOf(_flat(buffer, raw: true) as TypedData)), ...described};
  }

  Json recall(String name) => _encode(_held[name]!.value, _held[name]!.dtype);

  void scribble(String name) => bindingCall(() => _scribble(_held[name]!.value));

  void forget() => _held.clear();

  /// The guards of the buffers made since the last call.
  String? takeGuards() {
    final joined = [for (final guard in _guards) ...guard];
    _guards.clear();
    return joined.isEmpty ? null : base64.encode(joined);
  }

  Object _flat(Json buffer, {required bool raw}) {
    final String? layout = buffer['layout'];
    // Every typed list here is a window, as it lies between guards.
    if (!(layout == null || layout == 'window' || raw && layout == 'unaligned')) {
      throw Unsupported('a typed list cannot be $layout');
    }
    if (buffer['strings'] case List strings when !raw) {
      return [for (final String encoded in strings) _text(base64.decode(encoded))];
    }
    final type = _types[raw && buffer['dtype'] != 'string' ? 'uint8' : buffer['dtype']];
    final (width, view) = type ?? (throw Unsupported('Dart has no list of ${buffer['dtype']}'));
    final bytes = _files.decode(buffer);
    final start = _guardLength + (layout == 'unaligned' ? 1 : 0);
    final end = start + bytes.length;
    final block = Uint8List(end + _guardLength)
      ..fillRange(0, end + _guardLength, junk)
      ..setAll(start, bytes);
    _guards.addAll([Uint8List.sublistView(block, 0, start), Uint8List.sublistView(block, end)]);
    return view(block.buffer, start, bytes.length ~/ width);
  }

  Object _nested(Json buffer) {
    final isBool = buffer['dtype'] == 'bool';
    final isRagged = buffer['layout'] == 'ragged';
    if (buffer['layout'] != null && !isRagged) {
      throw Unsupported('nested lists cannot be ${buffer['layout']}');
    }
    final plain = {...buffer, 'layout': null, if (isBool) 'dtype': 'uint8'};
    final flat = _flat(plain, raw: false) as List;
    final elements = flat.map((element) => isBool ? element != 0 : element).iterator;
    Object rows(Iterable shape) => shape.isEmpty
        ? (elements..moveNext()).current
        : <dynamic>[for (var row = 0; row < shape.first; row++) rows(shape.skip(1))];
    final nested = rows(buffer['shape']);
    if (nested is List && isRagged) nested.first.add(nested.last.removeLast());
    return nested;
  }

  Json _encode(Object value, String dtype) {
    if (value is TypedData) {
      return {..._files.encode(_bytesOf(value)), 'dtype': _typeOf(value)};
    }
    final elements = _elements(value).toList();
    if (dtype == 'string') {
      return {
        'strings': [for (final String text in elements) base64.encode(utf8.encode(text))],
      };
    }
    final stored = dtype == 'bool' ? 'uint8' : dtype;
    final (width, view) = _types[stored] ?? (throw Unsupported('Dart has no list of $dtype'));
    final bytes = Uint8List(width * elements.length);
    final list = view(bytes.buffer, 0, elements.length) as List;
    for (final (at, element) in elements.indexed) {
      list[at] = element is bool ? (element ? 1 : 0) : element;
    }
    return {..._files.encode(bytes), 'shape': _shapeOf(value)};
  }
}

String _text(Uint8List bytes) {
  try {
    return utf8.decode(bytes);
  } on FormatException {
    throw Unsupported('a Dart string cannot hold these bytes');
  }
}

Uint8List _bytesOf(TypedData list) => Uint8List.sublistView(list);

String _typeOf(TypedData list) => switch (list) {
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

Iterable _elements(dynamic value) => value is List ? value.expand(_elements) : [value];

/// An empty list does not show the dimensions inside it.
List<int>? _shapeOf(Object value) {
  if (value is! List) return [];
  final inner = value.isEmpty ? null : _shapeOf(value.first);
  return inner == null ? null : [value.length, ...inner];
}

Object _refill(Object held, Object made) {
  if (held is! List || made is! List) throw Unsupported('a lone value cannot be changed');
  for (final (at, item) in made.indexed) {
    held[at] = item is List ? _refill(held[at], item) : item;
  }
  return held;
}

void _scribble(Object value) {
  if (value is TypedData) {
    _bytesOf(value).fillRange(0, value.lengthInBytes, junk);
  } else if (value is List) {
    for (final (at, item) in value.indexed) {
      switch (item) {
        case List():
          _scribble(item);
        case String():
          value[at] = String.fromCharCode(junk);
        case bool():
          value[at] = !item;
        default:
          value[at] = item is double ? junk.toDouble() : junk;
      }
    }
  }
}
