//! Reading requests and writing replies.

use std::env::consts;
use std::io::{BufRead, Write};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::adapter::{Adapter, Answer, Problem, unsupported};
use crate::case::Case;
use crate::exchange::{reply, reply_to};
use crate::marked::note_where_panics_start;
use crate::memory;
use crate::request::Request;
use crate::threads::Threads;
use crate::watch::Process;

const RULED_OUT_BY_OWNERSHIP: [(&str, &str); 6] = [
    ("second-close", "A value is dropped once."),
    ("use-after-close", "A dropped value cannot be used."),
    ("close-during-invoke", "A borrowed value cannot be dropped."),
    ("stale-handle", "A borrowed tensor cannot outlive a change to its interpreter."),
    ("changed-model-bytes", "Bytes that were moved or lent cannot be changed."),
    ("readonly-buffer", "A shared slice cannot be passed for a mutable one."),
];

/// Answers requests until stdin closes. `make` loads the binding.
pub fn serve<A: Adapter>(make: impl FnOnce() -> Answer<A>) {
    answer_all(make, &[], |case, request| reply(case, &request));
}

/// The same, with the cases about threads, for a binding whose types may be sent to one.
pub fn serve_with_threads<A>(make: impl FnOnce() -> Answer<A>)
where
    A: Adapter<Model: Send + Sync, Interpreter: Send> + Send + Sync,
{
    let mut threads = Threads::default();
    answer_all(make, &["thread", "together"], |case, request| threads.reply(case, request));
}

fn answer_all<A: Adapter>(
    make: impl FnOnce() -> Answer<A>,
    extensions: &[&str],
    mut answer: impl FnMut(&Arc<Case<A>>, Request) -> Value,
) {
    note_where_panics_start();
    let case = make().map(Case::new).map(Arc::new);
    let mut process = Process::now();
    let mut skipping = false;
    for line in std::io::stdin().lock().lines() {
        let request: Value = serde_json::from_str(&line.expect("UTF-8")).expect("JSON");
        let (number, ends) = (request["n"].clone(), request["op"] == "end");
        let mut reply = match (&case, serde_json::from_value::<Request>(request)) {
            (Err(problem), _) => reply_to(Err(Problem::Error(format!("{problem:?}")))),
            _ if skipping && !ends => {
                reply_to(unsupported("an earlier request of this case was not run"))
            }
            (_, Err(unknown)) => reply_to(unsupported(unknown.to_string())),
            (Ok(case), Ok(request)) if request.op == "hello" => {
                case.files.own(request.folder.as_deref());
                hello(case, extensions)
            }
            (Ok(case), Ok(request)) => answer(case, request),
        };
        skipping = !ends && (reply["status"] == "unsupported" || reply["status"] == "error");
        if let Some(changes) = ends.then(|| process.changes()).filter(|found| !found.is_empty()) {
            reply["changed"] = changes.into();
        }
        reply["n"] = number;
        let framed = format!("\n@@tflc {reply}\n");
        std::io::stdout().write_all(framed.as_bytes()).expect("the runner is listening");
    }
}

fn hello<A: Adapter>(case: &Case<A>, extensions: &[&str]) -> Value {
    let mut described = case.adapter.hello();
    described.ops.extend(["open", "close", "release"]);
    let ruled_out =
        RULED_OUT_BY_OWNERSHIP.map(|(misuse, why)| json!({"misuse": misuse, "source": why}));
    described.impossible.extend(ruled_out);

    let mut hello = json!(described);
    hello["protocol"] = 1.into();
    hello["library"] = std::env::var("TFLITE_C_LIBRARY").ok().into();
    hello["extensions"] =
        [&["reuse", "relative", "watch"], memory::EXTENSIONS, extensions].concat().into();
    hello["remote"] = case.files.scratch().is_none().into();
    hello["platform"] = format!("{}-{}", consts::OS, consts::ARCH).into();
    json!({"status": "ok", "hello": hello})
}
