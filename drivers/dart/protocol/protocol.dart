/// The driver protocol of tflite-conformance, for any Dart binding.
library;

export 'adapter.dart';
export 'serve.dart' show serve;
