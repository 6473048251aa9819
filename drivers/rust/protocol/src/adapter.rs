//! What the loop asks of an adapter.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::Value;

use crate::buffer::{Buffer, Element};
use crate::request::{Side, Target};

/// Why a request did not succeed. `?` turns any other error into the driver's own.
#[derive(Debug)]
pub enum Problem {
    Refused(String),
    /// It is a refusal of a misuse, but a crash of a right call.
    Panic(String),
    /// The binding has no public call for this.
    Unsupported(String),
    /// A refused `open` left nothing to call.
    NoInterpreter,
    Error(String),
}

impl<E: std::error::Error> From<E> for Problem {
    fn from(error: E) -> Self {
        Problem::Error(error.to_string())
    }
}

pub type Answer<T> = Result<T, Problem>;

pub fn unsupported<T>(why: impl Into<String>) -> Answer<T> {
    Err(Problem::Unsupported(why.into()))
}

/// The handshake. The loop adds the keys that are its own.
#[derive(Default, Serialize)]
pub struct Hello {
    pub binding: &'static str,
    pub binding_version: Option<String>,
    pub runtime_version: Option<String>,
    /// The methods of [`Adapter`] that are filled in. The loop adds `open`, `close` and `release`.
    pub ops: Vec<&'static str>,
    pub routes: Vec<&'static str>,
    pub features: Vec<&'static str>,
    pub limits: Vec<Value>,
    pub preconditions: Vec<Value>,
    /// The loop adds what holds for every value that is dropped.
    pub impossible: Vec<Value>,
    pub notes: Option<&'static str>,
}

pub enum Source {
    Path(PathBuf),
    Bytes(Vec<u8>),
}

/// With neither, give the binding no options at all.
pub struct Options {
    pub threads: Option<i32>,
    pub xnnpack: Option<bool>,
}

/// How the caller takes one result.
pub struct Wanted {
    /// The element type to ask the binding for, even if it is wrong.
    pub dtype: String,
    /// Whether the route is that of untyped bytes.
    pub raw: bool,
    /// The caller's buffer, for the binding to fill.
    pub into: Option<Buffer>,
    pub dequantize: bool,
}

/// A result. The default stands for one that went into the caller's buffer.
#[derive(Default)]
pub struct Output {
    pub(crate) buffer: Buffer,
    pub(crate) borrowed: bool,
}

impl Output {
    pub fn owned<T: Element>(elements: Vec<T>) -> Self {
        let buffer = Buffer::of(&elements);
        Output { buffer, borrowed: false }
    }

    /// A slice of the tensor's own memory, which a caller could not keep.
    pub fn borrowed<T: Element>(elements: &[T]) -> Self {
        let buffer = Buffer::of(elements);
        Output { buffer, borrowed: true }
    }

    pub fn strings(strings: Vec<Vec<u8>>) -> Self {
        let buffer = Buffer::of_strings(strings);
        Output { buffer, borrowed: false }
    }

    /// Only where the binding gives the shape.
    pub fn with_shape(mut self, shape: Vec<usize>) -> Self {
        self.buffer.shape = Some(shape);
        self
    }
}

/// One method for each request in the protocol's reference. Those left out are unsupported.
#[allow(unused_variables)]
pub trait Adapter: 'static {
    type Model;
    type Interpreter;

    fn hello(&self) -> Hello;

    /// Where an interpreter borrows or takes its model, let `Model` be [`Source`], do all the work
    /// in `open`, and declare `released-model` impossible.
    fn load(&self, source: Source) -> Answer<Self::Model>;

    fn open(&self, model: &Self::Model, options: &Options) -> Answer<Self::Interpreter>;

    fn version(&self) -> Answer<String> {
        unsupported("no call for version")
    }

    /// The numbers of inputs and outputs.
    fn counts(&self, interpreter: &Self::Interpreter) -> Answer<(usize, usize)> {
        unsupported("no call for counts")
    }

    fn find(&self, interpreter: &Self::Interpreter, side: Side, name: &str) -> Answer<usize> {
        unsupported("no call for find")
    }

    /// One field, or null where the binding has no call for it.
    fn info(&self, interpreter: &Self::Interpreter, target: Target, field: &str) -> Answer<Value> {
        unsupported("no call for info")
    }

    fn resize(
        &self,
        interpreter: &mut Self::Interpreter,
        position: i64,
        shape: &[i64],
        strict: bool,
    ) -> Answer<()> {
        unsupported("no call for resize")
    }

    fn allocate(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        unsupported("no call for allocate")
    }

    fn invoke(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        unsupported("no call for invoke")
    }

    fn reset(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        unsupported("no call for reset")
    }

    fn write(
        &self,
        interpreter: &mut Self::Interpreter,
        target: Target,
        buffer: &Buffer,
    ) -> Answer<()> {
        unsupported("no call for write")
    }

    fn read(
        &self,
        interpreter: &Self::Interpreter,
        target: Target,
        wanted: &mut Wanted,
    ) -> Answer<Output> {
        unsupported("no call for read")
    }

    /// The binding's one call that writes, invokes and reads. Results go by position.
    fn run(
        &self,
        interpreter: &mut Self::Interpreter,
        inputs: &[Buffer],
        wanted: &mut BTreeMap<usize, Wanted>,
    ) -> Answer<Vec<Output>> {
        unsupported("no call for run")
    }

    /// `{key: {"inputs": [names], "outputs": [names]}}`
    fn signatures(&self, interpreter: &Self::Interpreter) -> Answer<Value> {
        unsupported("no call for signatures")
    }

    fn call(
        &self,
        interpreter: &mut Self::Interpreter,
        key: &str,
        inputs: &BTreeMap<String, Buffer>,
        wanted: &mut BTreeMap<String, Wanted>,
    ) -> Answer<BTreeMap<String, Output>> {
        unsupported("no call for call")
    }
}
