//! The adapter for the crate edgefirst-tflite.

use edgefirst_tflite::{Delegate, Interpreter, Library, Model, Tensor, TensorType};
use protocol::{
    Adapter, Answer, Buffer, Hello, Options, Output, Source, Target, Value, Wanted, binding_call,
    json, unsupported, with_element,
};

struct EdgeFirst {
    library: &'static Library,
}

fn main() {
    protocol::serve_with_threads(|| {
        let path = std::env::var("TFLITE_C_LIBRARY")?;
        let library = Box::leak(Box::new(Library::from_path(path)?));
        Ok(EdgeFirst { library })
    });
}

impl Adapter for EdgeFirst {
    type Model = Model<'static>;
    type Interpreter = Interpreter<'static>;

    fn hello(&self) -> Hello {
        Hello {
            binding: "edgefirst-tflite",
            binding_version: option_env!("BINDING_VERSION").map(String::from),
            ops: vec!["counts", "info", "resize", "allocate", "invoke", "write", "read"],
            routes: vec!["array", "bytes"],
            features: vec!["allocates-at-open", "typed-results"],
            preconditions: vec![json!({
                "misuse": "before-allocate",
                "source": "resize_input: allocate_tensors must be called before inference",
            })],
            notes: Some("Only the crate's safe Interpreter API is called."),
            ..Hello::default()
        }
    }

    fn load(&self, source: Source) -> Answer<Self::Model> {
        binding_call(|| match source {
            Source::Path(path) => Model::from_file(self.library, path),
            Source::Bytes(bytes) => Model::from_bytes(self.library, bytes),
        })
    }

    fn open(&self, model: &Self::Model, options: &Options) -> Answer<Self::Interpreter> {
        binding_call(|| {
            let mut builder = Interpreter::builder(self.library)?;
            if let Some(threads) = options.threads {
                builder = builder.num_threads(threads);
            }
            if options.xnnpack == Some(true) {
                let threads = options.threads.unwrap_or(1);
                builder = builder.delegate(Delegate::xnnpack(self.library, threads)?);
            }
            builder.build(model)
        })
    }

    fn counts(&self, interpreter: &Self::Interpreter) -> Answer<(usize, usize)> {
        Ok((interpreter.input_count(), interpreter.output_count()))
    }

    fn info(&self, interpreter: &Self::Interpreter, target: Target, field: &str) -> Answer<Value> {
        let tensor = tensor(interpreter, target)?;
        Ok(match field {
            "name" => json!(tensor.name()),
            "dtype" => json!(type_name(tensor.tensor_type())),
            "shape" => json!(binding_call(|| tensor.shape())?),
            "nbytes" => json!(tensor.byte_size()),
            "scale" => json!(tensor.quantization_params().scale),
            "zero_point" => json!(tensor.quantization_params().zero_point),
            _ => Value::Null,
        })
    }

    fn resize(
        &self,
        interpreter: &mut Self::Interpreter,
        position: i64,
        shape: &[i64],
        strict: bool,
    ) -> Answer<()> {
        let sizes: Result<Vec<_>, _> = shape.iter().map(|&size| i32::try_from(size)).collect();
        match (usize::try_from(position), sizes) {
            _ if strict => unsupported("there is no strict resize"),
            (Ok(position), Ok(sizes)) => {
                binding_call(|| interpreter.resize_input(position, &sizes))
            }
            _ => unsupported("a position is a usize, and a dimension an i32"),
        }
    }

    fn allocate(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        binding_call(|| interpreter.allocate_tensors())
    }

    fn invoke(&self, interpreter: &mut Self::Interpreter) -> Answer<()> {
        binding_call(|| interpreter.invoke())
    }

    fn write(
        &self,
        interpreter: &mut Self::Interpreter,
        target: Target,
        buffer: &Buffer,
    ) -> Answer<()> {
        let Target::Input(position) = target else {
            return unsupported("only an input can be borrowed mutably");
        };
        let mut tensor = pick(binding_call(|| interpreter.inputs_mut())?, position)?;
        if buffer.raw && buffer.dtype != "string" {
            return binding_call(|| tensor.copy_from_bytes(buffer.bytes()));
        }
        with_element!(buffer.dtype, T => {
            let elements = buffer.slice::<T>()?;
            binding_call(|| tensor.copy_from_slice(elements))
        })
    }

    fn read(
        &self,
        interpreter: &Self::Interpreter,
        target: Target,
        wanted: &mut Wanted,
    ) -> Answer<Output> {
        if wanted.into.is_some() || wanted.dequantize {
            return unsupported("a result is a slice of the tensor's own elements");
        }
        let tensor = tensor(interpreter, target)?;
        if wanted.raw && wanted.dtype != "string" {
            return Ok(Output::borrowed(binding_call(|| tensor.as_bytes())?));
        }
        let output = with_element!(wanted.dtype, T => {
            Ok(Output::borrowed(binding_call(|| tensor.as_slice::<T>())?))
        })?;
        Ok(output.with_shape(binding_call(|| tensor.shape())?))
    }
}

fn tensor<'a>(interpreter: &'a Interpreter, target: Target) -> Answer<Tensor<'a>> {
    match target {
        Target::Input(position) => pick(binding_call(|| interpreter.inputs())?, position),
        Target::Output(position) => pick(binding_call(|| interpreter.outputs())?, position),
        Target::Index(_) => unsupported("only inputs and outputs can be reached"),
    }
}

/// The binding gives a plain `Vec`, so what happens past its end is not the binding's answer.
fn pick<T>(tensors: Vec<T>, position: i64) -> Answer<T> {
    let found = usize::try_from(position).ok().and_then(|at| tensors.into_iter().nth(at));
    found.map_or_else(|| unsupported("no call takes a position"), Ok)
}

fn type_name(kind: TensorType) -> String {
    format!("{kind:?}").to_lowercase()
}
