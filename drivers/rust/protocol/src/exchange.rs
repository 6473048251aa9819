//! One request, in terms of an adapter's methods.

use std::collections::{BTreeMap, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use crate::adapter::{Adapter, Answer, Output, Problem, Wanted, unsupported};
use crate::buffer::Buffer;
use crate::case::{Case, locked};
use crate::marked::{panic_text, take_seconds};
use crate::memory;
use crate::request::{self, Request, Several, Tensor};

const TIMED: [&str; 5] = ["write", "invoke", "read", "run", "call"];

pub fn reply<A: Adapter>(case: &Case<A>, request: &Request) -> Value {
    let mut exchange = Exchange { case, request, guards: Vec::new(), changed: Vec::new() };
    take_seconds();
    let answer = catch_unwind(AssertUnwindSafe(|| exchange.answer()));
    let failed = |panic: Box<_>| Err(Problem::Error(format!("panic: {}", panic_text(&*panic))));
    let mut reply = reply_to(answer.unwrap_or_else(failed));
    if TIMED.contains(&request.op.as_str()) {
        reply["seconds"] = take_seconds().into();
    }
    if !exchange.changed.is_empty() {
        reply["changed"] = exchange.changed.into();
    }
    if !exchange.guards.is_empty() {
        reply["guards"] = BASE64_STANDARD.encode(exchange.guards).into();
    }
    reply
}

pub fn reply_to(answer: Answer<Value>) -> Value {
    let (status, message) = match answer {
        Ok(Value::Null) => return json!({"status": "ok"}),
        Ok(mut reply) => {
            reply["status"] = "ok".into();
            return reply;
        }
        Err(Problem::NoInterpreter) => return json!({"status": "refused", "no_interpreter": true}),
        Err(Problem::Panic(message)) => {
            return json!({"status": "refused", "message": message, "panic": true});
        }
        Err(Problem::Refused(message)) => ("refused", message),
        Err(Problem::Unsupported(message)) => ("unsupported", message),
        Err(Problem::Error(message)) => ("error", message),
    };
    json!({"status": status, "message": message})
}

struct Exchange<'a, A: Adapter> {
    case: &'a Case<A>,
    request: &'a Request,
    guards: Vec<u8>,
    changed: Vec<Value>,
}

impl<A: Adapter> Exchange<'_, A> {
    fn answer(&mut self) -> Answer<Value> {
        let (case, request) = (self.case, self.request);
        match request.op.as_str() {
            "echo" => return self.echo(),
            "plant" => return Ok(memory::plant(&request.what)),
            "collect" => return Ok(json!({"memory": memory::churn_and_measure()})),
            "version" => return Ok(json!({"version": case.adapter.version()?})),
            "recall" => return self.tensor(&locked(&case.held)[&request.name]),
            "scribble" => locked(&case.held).get_mut(&request.name).expect("held").scribble(),
            "file" => case.files.change(request)?,
            "end" => case.end()?,
            "open" => case.open(request)?,
            "close" => case.release(&request.on, "interpreter")?,
            "release" => case.release(&request.on, &request.what)?,
            op if case.adapter.hello().ops.contains(&op) => {
                let opened = case.named(&request.on)?;
                return match &mut locked(&opened).interpreter {
                    Some(interpreter) => self.on_interpreter(interpreter),
                    None => unsupported("the interpreter has been dropped"),
                };
            }
            op => return unsupported(format!("no call for {op}")),
        }
        Ok(Value::Null)
    }

    fn echo(&self) -> Answer<Value> {
        let buffer = Buffer::decode(&self.request.buffer, true)?;
        let mut reply = self.tensor(&buffer)?;
        if self.request.timed {
            reply["seconds"] = buffer.copy_seconds().into();
        }
        Ok(reply)
    }

    fn on_interpreter(&mut self, interpreter: &mut A::Interpreter) -> Answer<Value> {
        let (adapter, request) = (&self.case.adapter, self.request);
        match request.op.as_str() {
            "counts" => {
                let (inputs, outputs) = adapter.counts(interpreter)?;
                return Ok(json!({"inputs": inputs, "outputs": outputs}));
            }
            "find" => {
                let position = adapter.find(interpreter, request.side, &request.name)?;
                return Ok(json!({"position": position}));
            }
            "info" => {
                let mut info = Map::new();
                for field in &request.fields {
                    info.insert(field.clone(), adapter.info(interpreter, request.target, field)?);
                }
                return Ok(json!({"info": info}));
            }
            "signatures" => return Ok(json!({"signatures": adapter.signatures(interpreter)?})),
            "read" => return self.read(interpreter),
            "run" => return self.run(interpreter),
            "call" => return self.call(interpreter),
            "resize" => {
                adapter.resize(interpreter, request.input, &request.shape, request.strict)?
            }
            "allocate" => adapter.allocate(interpreter)?,
            "invoke" => adapter.invoke(interpreter)?,
            "reset" => adapter.reset(interpreter)?,
            "write" => {
                let buffer = self.make(&request.buffer)?;
                let written = adapter.write(interpreter, request.target, &buffer);
                self.put_away("buffer", &request.buffer, buffer)?;
                written?;
            }
            op => return unsupported(format!("no call for {op}")),
        }
        Ok(Value::Null)
    }

    fn read(&mut self, interpreter: &A::Interpreter) -> Answer<Value> {
        let request = self.request;
        let mut wanted = self.wanted(&request.result)?;
        let output = self.case.adapter.read(interpreter, request.target, &mut wanted);
        self.note_guards([&wanted]);
        Ok(json!({"tensor": self.result(&request.result, wanted, output?)?}))
    }

    fn run(&mut self, interpreter: &mut A::Interpreter) -> Answer<Value> {
        let (Several::List(tensors), Several::List(results)) =
            (&self.request.inputs, &self.request.outputs)
        else {
            return Err(Problem::Error("run takes lists".into()));
        };
        let inputs = tensors.iter().map(|tensor| self.make(tensor)).collect::<Answer<Vec<_>>>()?;
        let wanted = results.iter().map(|result| Ok((result.position, self.wanted(result)?)));
        let mut wanted = wanted.collect::<Answer<BTreeMap<_, _>>>()?;
        let outputs = self.case.adapter.run(interpreter, &inputs, &mut wanted);
        self.note_guards(wanted.values());
        for (at, (tensor, buffer)) in tensors.iter().zip(inputs).enumerate() {
            self.put_away(&at.to_string(), tensor, buffer)?;
        }
        let mut outputs: HashMap<_, _> = outputs?.into_iter().enumerate().collect();
        let given = results.iter().map_while(|result| {
            let at = &result.position;
            Some(self.result(result, wanted.remove(at)?, outputs.remove(at)?))
        });
        Ok(json!({"tensors": given.collect::<Answer<Vec<_>>>()?}))
    }

    fn call(&mut self, interpreter: &mut A::Interpreter) -> Answer<Value> {
        let (Several::Named(tensors), Several::Named(results)) =
            (&self.request.inputs, &self.request.outputs)
        else {
            return Err(Problem::Error("call takes maps".into()));
        };
        let inputs = tensors.iter().map(|(name, tensor)| Ok((name.clone(), self.make(tensor)?)));
        let inputs = inputs.collect::<Answer<BTreeMap<_, _>>>()?;
        let wanted = results.iter().map(|(name, result)| Ok((name.clone(), self.wanted(result)?)));
        let mut wanted = wanted.collect::<Answer<BTreeMap<_, _>>>()?;
        let outputs = self.case.adapter.call(interpreter, &self.request.key, &inputs, &mut wanted);
        self.note_guards(wanted.values());
        for (name, buffer) in inputs {
            self.put_away(&name, &tensors[&name], buffer)?;
        }
        let mut named = Map::new();
        for (name, output) in outputs? {
            if let Some(wanted) = wanted.remove(&name) {
                named.insert(name.clone(), self.result(&results[&name], wanted, output)?);
            }
        }
        Ok(json!({"named": named}))
    }

    fn make(&self, tensor: &Tensor) -> Answer<Buffer> {
        let fresh = Buffer::decode(tensor, self.request.route == "bytes")?;
        let Some(name) = &tensor.reuse else { return Ok(fresh) };
        let mut held = locked(&self.case.held).remove(name).expect("held");
        held.bytes_mut().copy_from_slice(fresh.bytes());
        held.strings.clone_from(&fresh.strings);
        Ok(held)
    }

    fn put_away(&mut self, label: &str, tensor: &Tensor, buffer: Buffer) -> Answer<()> {
        if self.request.watch {
            // Unsafe code can write through a shared slice.
            let given = Buffer::decode(tensor, buffer.raw)?;
            if given.bytes() != buffer.bytes() || given.strings != buffer.strings {
                self.changed.push(json!({"what": "buffer", "detail": format!("input {label}")}));
            }
        }
        self.guards.extend(buffer.guards());
        if let Some(name) = tensor.hold.as_ref().or(tensor.reuse.as_ref()) {
            locked(&self.case.held).insert(name.clone(), buffer);
        }
        Ok(())
    }

    fn wanted(&self, result: &request::Result) -> Answer<Wanted> {
        if result.into.as_ref().is_some_and(|into| into.layout.as_deref() == Some("readonly")) {
            return unsupported("a shared slice cannot be passed for a mutable one");
        }
        Ok(Wanted {
            dtype: result.dtype.clone(),
            raw: self.request.route == "bytes",
            into: result.into.as_ref().map(|into| self.make(into)).transpose()?,
            dequantize: result.dequantize,
        })
    }

    fn note_guards<'w>(&mut self, wanted: impl IntoIterator<Item = &'w Wanted>) {
        let filled = wanted.into_iter().filter_map(|each| each.into.as_ref());
        self.guards.extend(filled.flat_map(Buffer::guards));
    }

    fn result(&self, result: &request::Result, wanted: Wanted, output: Output) -> Answer<Value> {
        let callers =
            result.into.as_ref().and_then(|into| into.hold.as_ref().or(into.reuse.as_ref()));
        if result.hold.is_some() && output.borrowed {
            return unsupported("the result is a borrow, which could not last until a later call");
        }
        let buffer = wanted.into.unwrap_or(output.buffer);
        let tensor = buffer.encode(self.case.files.scratch())?;
        if let Some(name) = result.hold.as_ref().or(callers) {
            locked(&self.case.held).insert(name.clone(), buffer);
        }
        Ok(tensor)
    }

    fn tensor(&self, buffer: &Buffer) -> Answer<Value> {
        Ok(json!({"tensor": buffer.encode(self.case.files.scratch())?}))
    }
}
