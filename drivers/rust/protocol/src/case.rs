//! All that a case has given a name to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::adapter::{Adapter, Answer, Options, Problem, Source, unsupported};
use crate::buffer::Buffer;
use crate::files::Files;
use crate::request::Request;

/// The fields are dropped in this order.
pub struct Opened<A: Adapter> {
    pub interpreter: Option<A::Interpreter>,
    model: Option<Arc<A::Model>>,
}

/// The locks are for lanes, which run at once. No two use one interpreter.
pub struct Case<A: Adapter> {
    pub adapter: A,
    pub files: Files,
    opened: Mutex<HashMap<String, Arc<Mutex<Opened<A>>>>>,
    models: Mutex<HashMap<String, Arc<A::Model>>>,
    pub held: Mutex<HashMap<String, Buffer>>,
}

/// A panic in a request leaves nothing here half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<A: Adapter> Case<A> {
    pub fn new(adapter: A) -> Self {
        let (opened, models, held) = Default::default();
        Case { adapter, files: Files::new(), opened, models, held }
    }

    pub fn named(&self, name: &str) -> Answer<Arc<Mutex<Opened<A>>>> {
        locked(&self.opened).get(name).cloned().ok_or(Problem::NoInterpreter)
    }

    pub fn open(&self, request: &Request) -> Answer<()> {
        // Leak cases open one name again and again.
        let earlier = locked(&self.opened).remove(&request.on);
        drop(earlier);
        let model = match &request.share {
            Some(name) => locked(&self.models).get(name).cloned().ok_or(Problem::NoInterpreter)?,
            None => Arc::new(self.adapter.load(self.source(request)?)?),
        };
        locked(&self.models).insert(request.on.clone(), model.clone());
        let options = Options { threads: request.threads, xnnpack: request.xnnpack };
        let interpreter = Some(self.adapter.open(&model, &options)?);
        let opened = Arc::new(Mutex::new(Opened { interpreter, model: Some(model) }));
        locked(&self.opened).insert(request.on.clone(), opened);
        Ok(())
    }

    fn source(&self, request: &Request) -> Answer<Source> {
        if request.result.hold.is_some() {
            return unsupported("the model's bytes are moved into the binding");
        }
        let path = self.files.model(&request.model, request.relative)?;
        Ok(match request.source.as_str() {
            "bytes" => Source::Bytes(std::fs::read(path)?),
            _ => Source::Path(path),
        })
    }

    pub fn release(&self, name: &str, what: &str) -> Answer<()> {
        match what {
            "interpreter" => locked(&*self.named(name)?).interpreter = None,
            "model" => self.release_model(name),
            // The binding has taken these over.
            "options" | "bytes" => {}
            other => return unsupported(format!("cannot release {other}")),
        }
        Ok(())
    }

    /// A caller has one model, however many interpreters were made from it.
    fn release_model(&self, name: &str) {
        let mut models = locked(&self.models);
        let Some(model) = models.remove(name) else { return };
        models.retain(|_, other| !Arc::ptr_eq(other, &model));
        for opened in locked(&self.opened).values() {
            locked(opened).model.take_if(|other| Arc::ptr_eq(other, &model));
        }
    }

    pub fn end(&self) -> Answer<()> {
        locked(&self.held).clear();
        locked(&self.opened).clear();
        locked(&self.models).clear();
        self.files.clear()
    }
}
