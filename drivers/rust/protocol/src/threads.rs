//! Requests on other threads, for a binding whose types may go there.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Barrier};
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};

use crate::adapter::Adapter;
use crate::case::Case;
use crate::exchange::reply;
use crate::request::Request;

struct Worker {
    requests: Sender<Request>,
    replies: Receiver<Value>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
pub struct Threads {
    named: HashMap<String, Worker>,
}

impl Threads {
    pub fn reply<A: Adapter>(&mut self, case: &Arc<Case<A>>, mut request: Request) -> Value
    where
        Case<A>: Send + Sync,
    {
        if let Some(name) = request.thread.take() {
            let worker = self.named.entry(name).or_insert_with(|| start(case.clone()));
            worker.requests.send(request).expect("the thread is waiting");
            return worker.replies.recv().expect("the thread replies");
        }
        if request.op == "together" {
            return json!({"status": "ok", "lanes": together(case, &request.lanes)});
        }
        if request.op == "end" {
            for (_, Worker { requests, thread, .. }) in self.named.drain() {
                drop(requests);
                thread.join().expect("the thread ends");
            }
        }
        reply(case, &request)
    }
}

fn start<A: Adapter>(case: Arc<Case<A>>) -> Worker
where
    Case<A>: Send + Sync,
{
    let ((requests, asked), (answered, replies)) = (channel(), channel());
    let thread = thread::spawn(move || {
        for request in asked {
            answered.send(reply(&case, &request)).expect("the loop is waiting");
        }
    });
    Worker { requests, replies, thread }
}

fn together<A: Adapter>(case: &Case<A>, lanes: &[Vec<Request>]) -> Vec<Vec<Value>>
where
    Case<A>: Sync,
{
    let start = Barrier::new(lanes.len());
    let run = |lane: &[Request]| {
        start.wait();
        let mut replies: Vec<Value> = Vec::new();
        for request in lane {
            if replies.last().is_none_or(|last| last["status"] == "ok") {
                replies.push(reply(case, request));
            }
        }
        replies
    };
    thread::scope(|scope| {
        let running: Vec<_> = lanes.iter().map(|lane| scope.spawn(|| run(lane))).collect();
        running.into_iter().map(|lane| lane.join().expect("a lane ends")).collect()
    })
}
