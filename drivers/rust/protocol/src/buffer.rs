//! The caller's buffers, each between guard bytes.

use std::hint::black_box;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytemuck::{CheckedBitPattern, NoUninit, checked};
use serde_json::{Value, json};

use crate::adapter::{Answer, unsupported};
use crate::request::Tensor;

pub const JUNK: u8 = 0xA5;
const GUARD_BYTES: usize = 64;
const INLINE_BYTES: usize = 1 << 20;

/// A type that Rust has for a tensor's elements.
pub trait Element: CheckedBitPattern + NoUninit {
    const DTYPE: &str;
}

macro_rules! elements {
    ($($dtype:literal $element:ty),*) => {
        $(impl Element for $element {
            const DTYPE: &str = $dtype;
        })*

        /// `with_element!(dtype, T => answer)` evaluates the answer with `T` as the type so named.
        #[macro_export]
        macro_rules! with_element {
            ($name:expr, $alias:ident => $answer:expr) => {
                match &*$name {
                    $($dtype => {
                        type $alias = $element;
                        $answer
                    })*
                    other => $crate::unsupported(format!("Rust has no type for {other}")),
                }
            };
        }
    };
}

elements!(
    "bool" bool, "float32" f32, "float64" f64,
    "int8" i8, "int16" i16, "int32" i32, "int64" i64,
    "uint8" u8, "uint16" u16, "uint32" u32, "uint64" u64
);

#[derive(Default)]
pub struct Buffer {
    pub dtype: String,
    pub shape: Option<Vec<usize>>,
    /// Whether the route is that of untyped bytes.
    pub raw: bool,
    /// The elements, if they are strings.
    pub strings: Vec<Vec<u8>>,
    /// Words are aligned for every element type.
    block: Vec<u64>,
    used: Range<usize>,
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.block)[self.used.clone()]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.block)[self.used.clone()]
    }

    pub fn slice<T: Element>(&self) -> Answer<&[T]> {
        checked::try_cast_slice(self.bytes()).or_else(no_such_slice)
    }

    pub fn slice_mut<T: Element>(&mut self) -> Answer<&mut [T]> {
        checked::try_cast_slice_mut(self.bytes_mut()).or_else(no_such_slice)
    }

    pub(crate) fn of<T: Element>(elements: &[T]) -> Self {
        let dtype = T::DTYPE.into();
        Buffer { dtype, ..Self::guarded(bytemuck::cast_slice(elements), 0) }
    }

    pub(crate) fn of_strings(strings: Vec<Vec<u8>>) -> Self {
        Buffer { dtype: "string".into(), strings, ..Self::default() }
    }

    pub(crate) fn decode(tensor: &Tensor, raw: bool) -> Answer<Self> {
        let shift = match tensor.layout.as_deref() {
            // Every slice here is a window, as it lies between guards.
            None | Some("window" | "readonly") => 0,
            Some("unaligned") if raw => 1,
            Some(layout) => return unsupported(format!("a Rust slice cannot be {layout}")),
        };
        let bytes = match &tensor.file {
            Some(file) => std::fs::read(file)?,
            None => BASE64_STANDARD.decode(&tensor.data)?,
        };
        let strings = tensor.strings.iter().map(|text| BASE64_STANDARD.decode(text));
        Ok(Buffer {
            dtype: tensor.dtype.clone(),
            shape: Some(tensor.shape.clone()),
            raw,
            strings: strings.collect::<Result<_, _>>()?,
            ..Self::guarded(&bytes, shift)
        })
    }

    fn guarded(bytes: &[u8], shift: usize) -> Self {
        let start = GUARD_BYTES + shift;
        let words = (start + bytes.len() + GUARD_BYTES).div_ceil(8);
        let block = vec![u64::from_ne_bytes([JUNK; 8]); words];
        let mut buffer = Buffer { block, used: start..start + bytes.len(), ..Self::default() };
        buffer.bytes_mut().copy_from_slice(bytes);
        buffer
    }

    pub(crate) fn guards(&self) -> Vec<u8> {
        let block: &[u8] = bytemuck::cast_slice(&self.block);
        [&block[..self.used.start], &block[self.used.end..]].concat()
    }

    /// The least time of a few plain copies.
    pub(crate) fn copy_seconds(&self) -> f64 {
        let mut block = vec![0; self.used.len()];
        let mut once = || {
            let start = Instant::now();
            black_box(&mut block).copy_from_slice(self.bytes());
            start.elapsed().as_secs_f64()
        };
        once().min(once()).min(once())
    }

    pub(crate) fn scribble(&mut self) {
        self.bytes_mut().fill(JUNK);
        self.strings.fill(vec![JUNK]);
    }

    /// A large one goes into a file in `scratch`, if there is such a folder.
    pub(crate) fn encode(&self, scratch: Option<&Path>) -> Answer<Value> {
        let mut tensor = json!({"dtype": self.dtype, "shape": self.shape});
        if self.dtype == "string" {
            let strings = self.strings.iter().map(|string| BASE64_STANDARD.encode(string));
            tensor["strings"] = strings.collect();
        } else if let Some(folder) = scratch.filter(|_| self.used.len() > INLINE_BYTES) {
            let (mut file, path) = tempfile::NamedTempFile::new_in(folder)?.keep()?;
            file.write_all(self.bytes())?;
            tensor["file"] = json!(path);
        } else {
            tensor["data"] = BASE64_STANDARD.encode(self.bytes()).into();
        }
        Ok(tensor)
    }
}

fn no_such_slice<T>(error: checked::CheckedCastError) -> Answer<T> {
    unsupported(format!("Rust has no such slice: {error}"))
}
