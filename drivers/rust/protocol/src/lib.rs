//! The driver protocol of tflite-conformance, for any Rust binding.
//!
//! A driver implements [`Adapter`], and passes a function that makes one to [`serve`] or
//! [`serve_with_threads`].

mod adapter;
mod buffer;
mod case;
mod exchange;
mod files;
mod marked;
mod memory;
mod request;
mod serve;
mod threads;
mod watch;

pub use adapter::{Adapter, Answer, Hello, Options, Output, Problem, Source, Wanted, unsupported};
pub use buffer::{Buffer, Element};
pub use marked::binding_call;
pub use request::{Side, Target};
pub use serde_json::{Value, json};
pub use serve::{serve, serve_with_threads};
