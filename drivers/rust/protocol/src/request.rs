//! Requests as they arrive. A key that an op does not use has its default.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub op: String,
    pub on: String,
    pub thread: Option<String>,
    pub lanes: Vec<Vec<Request>>,
    pub watch: bool,
    pub timed: bool,

    pub model: PathBuf,
    pub source: String,
    pub share: Option<String>,
    pub relative: bool,
    pub threads: Option<i32>,
    pub xnnpack: Option<bool>,

    pub what: String,
    pub side: Side,
    pub name: String,
    pub key: String,
    pub target: Target,
    pub fields: Vec<String>,
    pub input: i64,
    pub shape: Vec<i64>,
    pub strict: bool,

    pub route: String,
    pub buffer: Tensor,
    pub inputs: Several<Tensor>,
    pub outputs: Several<Result>,
    #[serde(flatten)]
    pub result: Result,

    pub folder: Option<String>,
    #[serde(rename = "do")]
    pub change: String,
    pub path: PathBuf,
    pub data: String,
    pub offset: u64,
    pub to: PathBuf,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Input,
    Output,
}

/// A tensor, by a number that may be negative or far too large.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Input(i64),
    Output(i64),
    /// Among all the tensors of the model.
    Index(i64),
}

impl Default for Target {
    fn default() -> Self {
        Target::Input(0)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tensor {
    pub dtype: String,
    pub shape: Vec<usize>,
    pub data: String,
    pub file: Option<PathBuf>,
    pub strings: Vec<String>,
    pub layout: Option<String>,
    pub hold: Option<String>,
    pub reuse: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Result {
    pub position: usize,
    pub dtype: String,
    pub into: Option<Tensor>,
    pub hold: Option<String>,
    pub dequantize: bool,
}

/// A list in `run`, and a map in `call`.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Several<T> {
    List(Vec<T>),
    Named(BTreeMap<String, T>),
}

impl<T> Default for Several<T> {
    fn default() -> Self {
        Several::List(Vec::new())
    }
}
