import 'dart:io';
import 'dart:typed_data';

export 'dart:typed_data';

final rootBundle = AssetBundle();

/// An asset's key is the path of a file.
class AssetBundle {
  Future<ByteData> load(String key) async => ByteData.sublistView(await File(key).readAsBytes());

  Future<String> loadString(String key, {bool cache = true}) => File(key).readAsString();
}

class MethodChannel {
  const MethodChannel(this.name);
  final String name;

  Future<T?> invokeMethod<T>(String method, [Object? arguments]) async =>
      throw UnsupportedError('a driver has no platform to answer $method on $name');
}
