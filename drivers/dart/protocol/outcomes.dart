/// The status of a reply.
library;

import 'dart:io';

import 'adapter.dart';

/// A refused `open` left nothing to call.
class NoInterpreter implements Exception {}

Future<Json> outcome(Json request, Future<Json> Function() perform) async {
  try {
    return {'status': 'ok', ...await perform()};
  } on Refused catch (refusal, stack) {
    if (request['stack'] == true) stderr.writeln('${refusal.message}\n${refusal.stack ?? stack}');
    return {'status': 'refused', 'message': refusal.message};
  } on NoInterpreter {
    return {'status': 'refused', 'no_interpreter': true};
  } on Unsupported catch (lack) {
    return {'status': 'unsupported', 'message': lack.message};
  } catch (error, stack) {
    stderr.writeln('$error\n$stack');
    return {'status': 'error', 'message': '$error'};
  }
}
