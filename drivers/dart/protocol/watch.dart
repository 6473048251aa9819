/// What a binding has changed in the process.
library;

import 'dart:io';
import 'dart:typed_data';

import 'adapter.dart';
import 'libc.dart';

// In a list, since the compiler would work constants out in advance.
final _operands = Float64List.fromList([1, 1e-30, 5e-324]);

class ProcessWatch {
  var _environment = environment();
  var _settings = _currentSettings();

  /// Since the last call.
  List<Json> changes() {
    final (before, settingsBefore) = (_environment, _settings);
    _environment = environment();
    _settings = _currentSettings();
    final differing = before.union(_environment).difference(before.intersection(_environment));
    // The values may be secrets.
    final names = differing.map((entry) => entry.split('=').first).toSet().toList()..sort();
    return [
      for (final what in _settings.keys)
        if (_settings[what] != settingsBefore[what]) {'what': what},
      if (names.isNotEmpty) {'what': 'environment', 'detail': names.join(', ')},
    ];
  }
}

Map<String, Object> _currentSettings() {
  final [one, small, least] = _operands;
  return {
    'working folder': _workingFolder(),
    'floating-point mode': (
      least * one != 0,
      one + small == one,
      one - small == one,
      -one - small == -one,
    ),
  };
}

String _workingFolder() {
  try {
    return Directory.current.path;
  } on FileSystemException {
    return ''; // It has been removed.
  }
}
