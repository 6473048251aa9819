//! A tflite-conformance driver. Fill in each TODO with calls on your binding.
//!
//! Check nothing and repair nothing: pass on what the request gives, however wrong. Put each call
//! on the binding inside `binding_call`, and return `unsupported` where it has no public call.
//! Never refuse for the binding: where it gives a plain `Vec`, a position past its end is
//! unsupported. Delete the methods that it has no call for.

#![allow(unused)] // TODO: remove this once the methods are filled in.

use std::collections::BTreeMap;

use protocol::{
    Adapter, Answer, Buffer, Hello, Options, Output, Side, Source, Target, Value, Wanted,
    binding_call, json, unsupported, with_element,
};

// TODO: keep here what all the interpreters need, such as the library in $TFLITE_C_LIBRARY.
struct MyAdapter;

fn main() {
    // Call `serve` in its place if the binding's types cannot be sent to another thread.
    protocol::serve_with_threads(|| Ok(MyAdapter));
}

impl Adapter for MyAdapter {
    // TODO: the binding's types. `close` and `release` drop them.
    type Model = ();
    type Interpreter = ();

    fn hello(&self) -> Hello {
        Hello {
            binding: "my-binding", // TODO
            // TODO: name each method below that you fill in, after `load` and `open`.
            ops: vec!["allocate", "write", "invoke", "read"],
            // "bytes" for calls that take untyped memory, and "view" for borrowed slices.
            routes: vec!["array"],
            // Such as "allocates-at-open", and "typed-results" if the caller names a result's type.
            features: vec![],
            // TODO: what the binding's docs rule out, each with its source. For example:
            // json!({"what": "element-types", "types": ["string"], "source": "README, Types"})
            limits: vec![],
            // json!({"misuse": "released-model", "source": "an Interpreter borrows its Model"})
            impossible: vec![],
            ..Hello::default()
        }
    }

    fn load(&self, source: Source) -> Answer<Self::Model> {
        // match source { Source::Path(path) => ..., Source::Bytes(bytes) => ... }
        unsupported("load is not written yet")
    }

    fn open(&self, model: &Self::Model, options: &Options) -> Answer<Self::Interpreter> {
        // Honour options.threads and options.xnnpack, or return `unsupported` when they are set.
        unsupported("open is not written yet")
    }

    fn allocate(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        // binding_call(|| interpreter.allocate_tensors())
        unsupported("allocate is not written yet")
    }

    fn write(
        &self,
        interpreter: &mut Self::Interpreter,
        target: Target,
        buffer: &Buffer,
    ) -> Answer<()> {
        // If buffer.raw, pass buffer.bytes(). Otherwise:
        // with_element!(buffer.dtype, T => {
        //     let elements = buffer.slice::<T>()?;
        //     binding_call(|| tensor.copy_from_slice(elements))
        // })
        unsupported("write is not written yet")
    }

    fn invoke(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        unsupported("invoke is not written yet")
    }

    fn read(
        &self,
        interpreter: &Self::Interpreter,
        target: Target,
        wanted: &mut Wanted,
    ) -> Answer<Output> {
        // with_element!(wanted.dtype, T => Ok(Output::borrowed(binding_call(|| tensor.data::<T>())?)))
        // Use Output::owned for a Vec. With wanted.into, fill that and give Output::default().
        unsupported("read is not written yet")
    }

    fn version(&self) -> Answer<String> {
        unsupported("version is not written yet")
    }

    fn counts(&self, interpreter: &Self::Interpreter) -> Answer<(usize, usize)> {
        unsupported("counts is not written yet")
    }

    fn find(&self, interpreter: &Self::Interpreter, side: Side, name: &str) -> Answer<usize> {
        unsupported("find is not written yet")
    }

    fn info(&self, interpreter: &Self::Interpreter, target: Target, field: &str) -> Answer<Value> {
        // match field { "name" => json!(tensor.name()), ..., _ => Value::Null }
        unsupported("info is not written yet")
    }

    fn resize(
        &self,
        interpreter: &mut Self::Interpreter,
        position: i64,
        shape: &[i64],
        strict: bool,
    ) -> Answer<()> {
        unsupported("resize is not written yet")
    }

    fn reset(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        unsupported("reset is not written yet")
    }

    fn run(
        &self,
        interpreter: &mut Self::Interpreter,
        inputs: &[Buffer],
        wanted: &mut BTreeMap<usize, Wanted>,
    ) -> Answer<Vec<Output>> {
        unsupported("run is not written yet")
    }

    fn signatures(&self, interpreter: &Self::Interpreter) -> Answer<Value> {
        unsupported("signatures is not written yet")
    }

    fn call(
        &self,
        interpreter: &mut Self::Interpreter,
        key: &str,
        inputs: &BTreeMap<String, Buffer>,
        wanted: &mut BTreeMap<String, Wanted>,
    ) -> Answer<BTreeMap<String, Output>> {
        unsupported("call is not written yet")
    }
}
