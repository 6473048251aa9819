# Survivors that are set aside, each with its reason. They are model-labelled.

# No caller can tell the mutant from the binding, but by its speed or memory.
same:
  _data/_fill/1235ce: Both branches fill the buffer in the same order.
  _data/_fill/33e48e: numpy takes any negative size for the one to work out.
  _data/_fill/439c63: numpy takes any negative size for the one to work out.
  _data/_fill/81527a: numpy takes any negative size for the one to work out.
  _data/view/2b5f41: A private argument may now also be given by position.
  _data/write/4e7c9f: Members of an enumeration are equal only if they are the same.
  _encoding/pack_bits/2f3854: 9 // 4 and 9 // 2 are 8 // 4 and 8 // 2.
  _encoding/unpack_strings/207d61: A count of 0 has returned before.
  _handle/__init__/b8c63c: The array only marks a lifetime.
  _interpreter/invoke/055b2e: The turn's token counts by being there, whatever its value.
  _interpreter/invoke/bb338e: The runtime gives a message with each failure, and the check passes a success.
  _interpreter/invoke/f72a0b: Only the fast path is lost.
  _interpreter/run/667230: The counts were compared before.
  _interpreter/run_async/da197c: The pool is given one task.
  _lookup/module/4cef2b: An overload is only for type checkers.
  _model/_aligned_buffer/740c94: The buffer stays aligned to 16 bytes, which is all that the runtime needs.
  _model/_aligned_buffer/f754e2: The model's buffer only has more slack.
  _options/module/d27727: The limit stays 256 on any machine with up to 256 processors.
  _options/module/e9da8f: The limit stays 256 on any machine with up to 256 processors.
  _outline/module/82908f: Nothing assigns to that private class.
  _outline/module/b41c67: Nothing assigns to that private class.
  _quantization/_broadcast/250f3d: The runtime refuses a model whose axis or channels do not fit.
  _quantization/quantize/a8d0d7: The next number down is the same, towards 0 or towards 1.
  _run/_can_fill/a90ac9: Only the fast path is lost.
  _run/_needs_resize/c5761e: A resize to the same shape does nothing.
  _run/_undoing/38ae93: It only keeps a checkpoint that is not needed.
  _run/attempt/0d0644: Both branches write the same values.
  _run/attempt/3c131e: The turn's token counts by being there, whatever its value.
  _run/attempt/99fede: Types are equal only if they are the same.
  _run/attempt/c2f67e: Only the fast path is lost.
  _run/attempt/ed7e08: Only the fast path is taken or lost, and the read checks the buffer again.
  _run/attempt/f85cc3: Only the fast path is lost.
  _session/__init__/f4a8ee: The count is at least 1.
  _signature/__init__/6293bd: The index is never negative.
  _state/matches/221434: Types are equal only if they are the same.
  _state/remember/920be2: numpy takes any negative size for the one to work out.
  _tensor/_write/d85f48: Only the fast path is lost.
  _tensor/module/081045: An overload is only for type checkers.
  _tensor/module/d94697: An overload is only for type checkers.
  _tensor/read/72c1e7: Only the fast path is lost.
  _tensor/read/abd571: Only the fast path is lost.
  _tensor/write/c89571: Only the fast path is taken more often, for an equal type.
  _turn/_with_token/d2bc7b: The turn's token counts by being there, whatever its value.
  _turn/module/18ff42: A waiting thread polls less often, which changes only the time.
  _turn/reset/587d7d: Only the fast path is lost.
  _turn/take/6a9fa0: A waiting thread may wait longer, which changes only the time.
  _turn/take/9b3cea: Only the fast path is lost.
  _values/check_unmasked/0a2db2: The limit on depth is still past what numpy can hold.
  interpreter/module/29c351: In this wheel the decorator does nothing.
  interpreter/module/707fc4: In this wheel the decorator does nothing.
  interpreter/module/722c62: In this wheel the decorator does nothing.

# A caller in Python can tell, but only in a way that the protocol has no call for.
no-call:
  _capi/module/114b01: A property that the driver has no field for.
  _data/refill/26c8c6: A writable view, which this binding's driver does not ask for.
  _data/refill/29f110: A writable view, which this binding's driver does not ask for.
  _data/refill/5b6d71: A writable view, which this binding's driver does not ask for.
  _data/refill/e9e898: A writable view, which this binding's driver does not ask for.
  _data/refill/fc88e8: A writable view, which this binding's driver does not ask for.
  _data/view/7a73bc: A writable view, which this binding's driver does not ask for.
  _data/view/d09dcc: A writable view, which this binding's driver does not ask for.
  _encoding/module/462440: Strings of 2 GiB, past what a spec may hold.
  _encoding/pack_strings/2002d8: Strings of 2 GiB, past what a spec may hold.
  _encoding/pack_strings/96a191: Strings of 2 GiB, past what a spec may hold.
  _errors/module/5bbf9b: The number of a status that the runtime gives only with other delegates.
  _errors/module/6b826f: The number of a status that the runtime gives only with other delegates.
  _graph/in_turn/84da1b: A call from a signal handler.
  _handle/abandon/1ea1b1: Forking while an interpreter is open.
  _handle/abandon/78bccc: Forking while an interpreter is open.
  _interpreter/__init__/b83f2d: Giving an interpreter a model of another library.
  _interpreter/__repr__/02a9fb: The text of repr.
  _interpreter/_resize/1f8f12: A writable view, which this binding's driver does not ask for.
  _interpreter/_resize/55cd59: A writable view, which this binding's driver does not ask for.
  _interpreter/_resize/8465f3: A writable view, which this binding's driver does not ask for.
  _interpreter/_resize/c94b92: A writable view, which this binding's driver does not ask for.
  _interpreter/_resize/f74521: A writable view, which this binding's driver does not ask for.
  _interpreter/cancel/a99624: Cancelling.
  _interpreter/module/136f24: Changing an interpreter while another thread uses it.
  _interpreter/module/91e44b: A property that the driver has no field for.
  _interpreter/module/9bcbbc: Changing an interpreter while another thread uses it.
  _library/__init__/0c0237: A C library that cannot be loaded, or is not TFLite.
  _library/_find_in_wheel/0af286: Finding the C library when none is named.
  _library/_find_in_wheel/1a1430: Finding the C library when none is named.
  _library/_find_in_wheel/796bab: Finding the C library when none is named.
  _library/find_library/7225dc: Finding the C library when none is named.
  _library/module/6f7743: Comparing two library objects.
  _library/open_shared_library/411cdb: A C library that cannot be loaded, or is not TFLite.
  _library/open_shared_library/c2cecc: A C library that cannot be loaded, or is not TFLite.
  _model/_copy/fb7480: A model that is neither a path nor bytes.
  _options/create_native_options/1ac85f: Cancelling.
  _options/module/18ee66: Assigning to the options.
  _options/module/207d2d: Cancelling.
  _outline/module/44d995: Only the drop-in for tflite-runtime uses it.
  _outline/module/46562e: Only the drop-in for tflite-runtime uses it.
  _outline/module/4c00f3: Only the drop-in for tflite-runtime uses it.
  _outline/module/4ce792: Only the drop-in for tflite-runtime uses it.
  _outline/module/58a4e8: Only the drop-in for tflite-runtime uses it.
  _outline/module/b744a4: Only the drop-in for tflite-runtime uses it.
  _outline/module/dd9d88: Only the drop-in for tflite-runtime uses it.
  _outline/read_operators/3482c1: Only the drop-in for tflite-runtime uses it.
  _outline/read_operators/f551a8: Only the drop-in for tflite-runtime uses it.
  _outline/read_stateful/133277: Only the drop-in for tflite-runtime uses it.
  _outline/with_outputs/37af9b: Only the drop-in for tflite-runtime uses it.
  _outline/with_outputs/af2346: Only the drop-in for tflite-runtime uses it.
  _outline/with_outputs/d28006: Only the drop-in for tflite-runtime uses it.
  _quantization/module/4ebd78: Assigning to a tensor's quantization.
  _quantization/quantize/1594d1: Quantizing real numbers.
  _quantization/quantize/215fa5: Quantizing real numbers.
  _quantization/quantize/6eefeb: Quantizing real numbers.
  _quantization/quantize/85e29b: Quantizing real numbers.
  _quantization/quantize/a58ce4: Quantizing real numbers.
  _quantization/quantize/c59013: Quantizing real numbers.
  _run/_apart_from_views/8f43b2: Passing a tensor's own view as an input.
  _run/_apart_from_views/910dcb: Passing a tensor's own view as an input.
  _run/attempt/409bee: Passing a tensor's own view as an input.
  _session/__init__/4766be: Forking while an interpreter is open.
  _session/_after_fork/2825fb: Forking while an interpreter is open.
  _session/after_fork/82ab6e: Forking while an interpreter is open.
  _session/after_fork/9a8221: Forking while an interpreter is open.
  _session/module/c4057b: Forking while an interpreter is open.
  _shapes/check_memory/ce7d2f: Running out of address space.
  _subgraph/is_static/eba8e5: A C library that lacks TfLiteInterpreterGetTensor.
  _subgraph/module/070d90: A C library that lacks TfLiteInterpreterGetTensor.
  _tensor/__init__/0ad691: A call from a signal handler.
  _tensor/__repr__/0db247: The text of repr.
  _tensor/has_buffer_handle/6fbcfb: A property that the driver has no field for.
  _tensor/module/0b36f7: Asking about a tensor while another thread uses its interpreter.
  _tensor/module/4e0eb3: A property that the driver has no field for.
  _tensor/module/936e44: Asking about a tensor while another thread uses its interpreter.
  _tensor/module/97e661: A property that the driver has no field for.
  _tensor/module/a52b54: A property that the driver has no field for.
  _tensor/module/ba48e4: Asking about a tensor while another thread uses its interpreter.
  _tensor/module/be20bf: Asking about a tensor while another thread uses its interpreter.
  _tensor/module/be8db9: A property that the driver has no field for.
  _tensor/module/dbb9cb: Asking about a tensor while another thread uses its interpreter.
  _tensor/read_as/0a35ec: Asking for an equal type by another object.
  _turn/is_with_another_thread/59537f: Forking while an interpreter is open.
  _turn/is_with_another_thread/775669: Forking while an interpreter is open.
  _turn/is_with_another_thread/c9bed5: Forking while an interpreter is open.
  _types/element_size/8765e6: Running out of address space.
  _types/element_size/87bfe4: Running out of address space.
  _types/element_size/dbf1b9: Running out of address space.
  _types/module/4fed2c: A type that no released runtime has.
  _types/numpy_dtype/de65bf: An installation without ml_dtypes.
  _values/check_unmasked/217b74: A masked array, or another subclass of numpy's.
  _values/check_unmasked/71d7b0: A masked array, or another subclass of numpy's.
  _values/check_unmasked/91ac4d: A list that holds itself.
  _values/check_unmasked/c31e83: A masked array, or another subclass of numpy's.
  _values/check_unmasked/d6ab11: A masked array, or another subclass of numpy's.
  interpreter/__init__/042fa4: Giving the constructor no model, or two.
  interpreter/__init__/08d9e8: Registering custom operators.
  interpreter/__init__/30b494: A Python other than CPython.
  interpreter/__init__/3d1e85: A warning, which the protocol does not carry.
  interpreter/__init__/4cf9d1: A warning, which the protocol does not carry.
  interpreter/__init__/5740c0: Giving the constructor no model, or two.
  interpreter/__init__/5ad6ee: A warning, which the protocol does not carry.
  interpreter/__init__/61783f: An experimental flag's default, which the driver leaves alone.
  interpreter/__init__/cea009: Giving the constructor no model, or two.
  interpreter/__init__/e234e5: An experimental flag, which the driver leaves alone.
  interpreter/__init__/f437f7: An experimental flag, which the driver leaves alone.
  interpreter/__init__/f66b9f: An experimental flag, which the driver leaves alone.
  interpreter/_get_op_details/16e1d8: The wheel's private list of operators.
  interpreter/_get_op_details/26420a: The wheel's private list of operators.
  interpreter/_get_op_details/540dc7: The wheel's private list of operators.
  interpreter/_get_op_details/97ca7b: The wheel's private list of operators.
  interpreter/_get_op_details/acd9cb: The wheel's private list of operators.
  interpreter/_get_op_resolver_id/431e3d: Naming the resolver BUILTIN, which the driver never does.
  interpreter/get_input_details/95b308: A signature runner's own details.
  interpreter/get_output_details/a16a02: A signature runner's own details.
  interpreter/module/53ba5c: A warning, which the protocol does not carry.
  interpreter/module/a2861f: The number of a resolver, which the driver takes by name.
  interpreter/resize_tensor_input/c5b30d: The default of an argument that the driver always gives.

# The protocol can show it, but a binding that behaved so would conform.
allowed:
  _checkpoint/__init__/57968c: What can still be read after a refused run is left open.
  _data/has_room/84aa08: What can still be read after a refused run is left open.
  _data/put_back/3a9933: What can still be read after a refused run is left open.
  _data/put_back/c063d6: What can still be read after a refused run is left open.
  _data/put_back/f24607: What can still be read after a refused run is left open.
  _errors/__str__/039f4d: An error need not give its status.
  _errors/__str__/583eb4: An error need not give its status.
  _graph/_note_if_static/54d621: An invoke may be refused while a view is held.
  _graph/invoke/4d682d: An invoke may be refused while a view is held.
  _interpreter/run_async/6c5117: A run may finish before its call returns.
  _lookup/_named/cf1d39: Of two tensors with one name, either may be found.
  _options/module/7f9a0d: The default kernels are the binding's choice.
  _quantization/module/f67c13: The axis of a tensor that is not quantized is left open.
  _reporter/module/022cf3: A very long message is cut one character later.
  _run/_can_fill/9e69c3: What can still be read after a refused run is left open.
  _run/_check/2c998c: The run is still refused, and what can be read after it is left open.
  _run/_check/4b4cad: The run is still refused, and what can be read after it is left open.
  _run/_check/60a297: The run is still refused, and what can be read after it is left open.
  _run/_check/6abf6a: The run is still refused, and what can be read after it is left open.
  _run/_undoing/7507a1: What can still be read after a refused run is left open.
  _run/run/d23128: The run is still refused, and what can be read after it is left open.
  _run/run/f83e46: The run is still refused, and what can be read after it is left open.
  _subgraph/is_static/d2451d: An invoke may be refused while a view is held.
  _values/as_bytes/b8fb61: Bytes that are not contiguous may be refused.
  _values/convert/3dacfc: An array of another type may be converted, if each value is kept.
  interpreter/__call__/da755d: A signature may refuse to resize a fixed dimension, as the C API does.
  interpreter/__call__/e810f4: The call is still refused, with another error.
  interpreter/__init__/d727be: The default number of threads is the binding's choice.
