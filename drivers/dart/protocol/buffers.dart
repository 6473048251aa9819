/// The caller's buffers: made between guards, held by name, and read back.
library;

import 'dart:convert';
import 'dart:math';
import 'dart:typed_data';

import 'adapter.dart';
import 'elements.dart';
import 'files.dart';

const junk = 0xA5;
const _guardLength = 64;

class Buffers {
  Buffers(this._files);

  final Files _files;
  final _held = <String, ({Object value, String dtype, String route})>{};
  final _watched = <({String name, Object buffer, List before})>[];
  final _guards = <Uint8List>[];

  /// The object that a request's buffer describes.
  Object make(Json buffer, String route) {
    final String dtype = buffer['dtype'];
    final made = switch (route) {
      'array' || 'view' || 'bytes' => _flat(buffer, raw: route == 'bytes'),
      'nested' => _nested(buffer),
      'byte-buffer' => _block(buffer),
      _ => throw Unsupported('Dart has no $route'),
    };
    if (buffer['reuse'] case String name) {
      return _refill(_held[name]!.value, made);
    }
    hold(buffer['hold'], made, dtype, route);
    return made;
  }

  /// Makes a buffer that the binding is only to read.
  Object input(Json request, Json buffer, Object label) {
    final made = make(buffer, request['route']);
    if (request['watch'] == true) {
      _watched.add((name: 'input $label', buffer: made, before: _contents(made)));
    }
    return made;
  }

  /// The watched inputs that differ now, of those made since the last call.
  List<Json> takeChanges() {
    final changed = _watched.where((each) => !_same(each.before, _contents(each.buffer))).toList();
    _watched.clear();
    return [
      for (final each in changed) {'what': 'buffer', 'detail': each.name},
    ];
  }

  void hold(String? name, Object value, String dtype, String route) {
    if (name != null) _held[name] = (value: value, dtype: dtype, route: route);
  }

  void drop(Object? value) => _held.removeWhere((_, held) => identical(held.value, value));

  /// The tensor of a reply, for what the binding returned or filled.
  Json result(Object value, Json wanted, String route) {
    final String dtype = wanted['into']?['dtype'] ?? wanted['dtype'] ?? 'uint8';
    hold(wanted['hold'], value, dtype, route);
    return _encode(value, dtype, route);
  }

  /// The keys of the reply to `echo`.
  Json echo(Json request) {
    final Json buffer = request['buffer'];
    final described = {'dtype': buffer['dtype'], 'shape': buffer['shape']};
    if (buffer['strings'] case List strings) {
      return {
        'tensor': {...described, 'strings': strings},
      };
    }
    final bytes = _flat(buffer, raw: true) as Uint8List;
    return {
      'tensor': {..._files.encode(bytes), ...described},
      if (request['timed'] == true) 'seconds': _copySeconds(bytes),
    };
  }

  Json recall(String name) => _encode(_held[name]!.value, _held[name]!.dtype, _held[name]!.route);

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
    if (buffer['strings'] case List strings) {
      if (raw) throw Unsupported('strings have no raw bytes');
      return [for (final String encoded in strings) _text(base64.decode(encoded))];
    }
    final bytes = _files.decode(buffer);
    final start = _guardLength + (layout == 'unaligned' ? 1 : 0);
    final end = start + bytes.length;
    final block = Uint8List(end + _guardLength)
      ..fillRange(0, end + _guardLength, junk)
      ..setAll(start, bytes);
    _guards.addAll([Uint8List.sublistView(block, 0, start), Uint8List.sublistView(block, end)]);
    return typedList(raw ? 'uint8' : buffer['dtype'], Uint8List.sublistView(block, start, end));
  }

  /// A `ByteBuffer` is always a whole block, so it has no guards.
  ByteBuffer _block(Json buffer) {
    if (buffer['layout'] ?? (buffer['strings'] == null ? null : 'strings') case String kind) {
      throw Unsupported('a ByteBuffer cannot be $kind');
    }
    return Uint8List.fromList(_files.decode(buffer)).buffer;
  }

  Object _nested(Json buffer) {
    final isRagged = buffer['layout'] == 'ragged';
    if (buffer['layout'] != null && !isRagged) {
      throw Unsupported('nested lists cannot be ${buffer['layout']}');
    }
    final elements = switch (buffer['strings']) {
      List strings => strings.map((encoded) => _text(base64.decode(encoded))),
      _ => plainElements(buffer['dtype'], _files.decode(buffer)),
    }.iterator;
    final List shape = buffer['shape'];
    Object rows(int axis) => axis == shape.length
        ? (elements..moveNext()).current
        : <dynamic>[for (var row = 0; row < shape[axis]; row++) rows(axis + 1)];
    final nested = rows(0);
    if (nested is List && isRagged) nested.first.add(nested.last.removeLast());
    return nested;
  }

  Json _encode(Object value, String dtype, String route) {
    if (value is ByteBuffer) return _files.encode(value.asUint8List());
    if (value is TypedData) return {..._files.encode(_bytesOf(value)), 'dtype': typeOf(value)};
    final elements = _elements(value);
    // On the other routes, a flat list stands for a tensor of any shape.
    final isFlat = route != 'nested' && value is List && value.firstOrNull is! List;
    final shape = isFlat ? null : _shapeOf(value);
    if (elements.isEmpty ? dtype == 'string' : elements.first is String) {
      final strings = [for (final String text in elements) base64.encode(utf8.encode(text))];
      return {'strings': strings, 'shape': shape};
    }
    final numbers = packed(dtype == 'string' ? 'int64' : dtype, elements);
    return {..._files.encode(numbers.bytes), 'dtype': numbers.dtype, 'shape': shape};
  }
}

/// Equal for a buffer as long as a caller would see no change in it.
List _contents(Object buffer) => switch (buffer) {
  ByteBuffer() => Uint8List.fromList(buffer.asUint8List()),
  TypedData() => Uint8List.fromList(_bytesOf(buffer)),
  _ => [...?_shapeOf(buffer), ..._elements(buffer)],
};

bool _same(List one, List other) {
  if (one.length != other.length) return false;
  for (var at = 0; at < one.length; at++) {
    // NaN is identical to itself.
    if (one[at] != other[at] && !identical(one[at], other[at])) return false;
  }
  return true;
}

double _copySeconds(Uint8List bytes) {
  final copy = Uint8List(bytes.length);
  double once() {
    final clock = Stopwatch()..start();
    copy.setRange(0, bytes.length, bytes);
    return clock.elapsedTicks / clock.frequency;
  }

  return [once(), once(), once()].reduce(min);
}

String _text(Uint8List bytes) {
  try {
    return utf8.decode(bytes);
  } on FormatException {
    throw Unsupported('a Dart string cannot hold these bytes');
  }
}

Uint8List _bytesOf(TypedData list) => Uint8List.sublistView(list);

List _elements(Object value) {
  final elements = [];
  void add(dynamic part) => part is List ? part.forEach(add) : elements.add(part);
  add(value);
  return elements;
}

/// An empty list does not show the dimensions inside it.
List<int>? _shapeOf(Object value) {
  if (value is! List) return [];
  final inner = value.isEmpty ? null : _shapeOf(value.first);
  return inner == null ? null : [value.length, ...inner];
}

Object _refill(Object held, Object made) {
  if (held is ByteBuffer && made is ByteBuffer) {
    return held..asUint8List().setAll(0, made.asUint8List());
  }
  if (held is! List || made is! List) throw Unsupported('a lone value cannot be changed');
  for (final (at, item) in made.indexed) {
    held[at] = item is List ? _refill(held[at], item) : item;
  }
  return held;
}

void _scribble(Object value) {
  if (value is ByteBuffer) {
    _scribble(value.asUint8List());
  } else if (value is TypedData) {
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
