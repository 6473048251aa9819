//! What a binding has changed in the process.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::hint::black_box;
use std::path::PathBuf;

use serde_json::{Value, json};

pub struct Process {
    folder: Option<PathBuf>,
    roundings: [bool; 4],
    environment: BTreeSet<(OsString, OsString)>,
}

impl Process {
    pub fn now() -> Self {
        let [one, small, least] = black_box([1.0_f64, 1e-30, 5e-324]);
        Process {
            folder: std::env::current_dir().ok(),
            roundings: [
                least * one != 0.0,
                one + small == one,
                one - small == one,
                -one - small == -one,
            ],
            environment: std::env::vars_os().collect(),
        }
    }

    /// Since the last call.
    pub fn changes(&mut self) -> Vec<Value> {
        let before = std::mem::replace(self, Process::now());
        let mut changes = Vec::new();
        if before.folder != self.folder {
            changes.push(json!({"what": "working folder"}));
        }
        if before.roundings != self.roundings {
            changes.push(json!({"what": "floating-point mode"}));
        }
        // The values may be secrets.
        let differing = before.environment.symmetric_difference(&self.environment);
        let mut names: Vec<_> = differing.map(|(name, _)| name.to_string_lossy()).collect();
        names.dedup();
        if !names.is_empty() {
            changes.push(json!({"what": "environment", "detail": names.join(", ")}));
        }
        changes
    }
}
