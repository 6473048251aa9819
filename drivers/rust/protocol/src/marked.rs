//! The binding's calls: how long they take, and what their errors and panics mean.

use std::any::Any;
use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use crate::adapter::{Answer, Problem};

/// How panics start that tell of an impossible value, wherever they are raised.
const OF_BROKEN_STATE: [&str; 2] =
    ["internal error: entered unreachable code", "capacity overflow"];

thread_local! {
    static TAKEN: Cell<Duration> = Cell::default();
    static PANICKED_IN_STD: Cell<bool> = Cell::default();
}

/// An error or a panic in here is the binding's. Anywhere else it is the driver's error.
///
/// A panic that the binding did not write is a crash. Undefined behaviour, such as an enum with no
/// valid value, often surfaces so, and nothing can be trusted after it.
pub fn binding_call<T, E: Display>(call: impl FnOnce() -> Result<T, E>) -> Answer<T> {
    let start = Instant::now();
    // The error's text is the binding's code too.
    let ended = catch_unwind(AssertUnwindSafe(|| call().map_err(|error| error.to_string())));
    TAKEN.set(TAKEN.get() + start.elapsed());
    match ended {
        Ok(result) => result.map_err(Problem::Refused),
        Err(panic) => {
            let text = panic_text(&*panic);
            if PANICKED_IN_STD.take() || OF_BROKEN_STATE.iter().any(|start| text.starts_with(start))
            {
                eprintln!("This panic is no check of the binding's, so it counts as a crash.");
                std::process::abort();
            }
            Err(Problem::Panic(format!("panic: {text}")))
        }
    }
}

/// How long this thread's calls have taken since this was last asked.
pub(crate) fn take_seconds() -> f64 {
    TAKEN.take().as_secs_f64()
}

pub(crate) fn panic_text(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// `unwrap`, indexing and the like give their caller's place, and so count as the binding's checks.
pub(crate) fn note_where_panics_start() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let file =
            panic.location().map(|place| place.file().replace('\\', "/")).unwrap_or_default();
        let crates = ["library/core/src/", "library/alloc/src/", "library/std/src/"];
        PANICKED_IN_STD.set(crates.iter().any(|folder| file.contains(folder)));
        report(panic);
    }));
}
