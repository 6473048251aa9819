//! The driver protocol of tflite-conformance, for any Rust binding.
//!
//! A driver implements [`Adapter`], and passes a function that makes one to [`serve`] or
//! [`serve_with_threads`].

mod adapter;
mod buffer;
mod case;
mod exchange;
mod files;
mod memory;
mod request;
mod serve;
mod threads;

pub use adapter::{
    Adapter, Answer, Hello, Options, Output, Problem, Source, Wanted, binding_call, unsupported,
};
pub use buffer::{Buffer, Element};
pub use request::{Side, Target};
pub use serde_json::{Value, json};
pub use serve::{serve, serve_with_threads};
