//! Overwriting freed memory, and measuring what is in use.

use std::hint::black_box;

use serde_json::{Value, json};

use crate::buffer::JUNK;

const LARGEST_BLOCK: usize = 1 << 21;
const BYTES_PER_SIZE: usize = 1 << 15;

pub const EXTENSIONS: &[&str] = if cfg!(all(target_os = "linux", target_env = "gnu")) {
    &["memory", "allocations", "plant"]
} else if cfg!(any(target_os = "linux", target_os = "android")) {
    &["memory", "plant"]
} else {
    &[]
};

pub fn churn_and_measure() -> Value {
    let sizes = std::iter::successors(Some(8), |size| Some(size + (size / 8).max(8)));
    let blocks = sizes.take_while(|&size| size <= LARGEST_BLOCK).flat_map(|size| {
        let count = (BYTES_PER_SIZE / size).clamp(1, 256);
        (0..count).map(move |_| vec![JUNK; size])
    });
    drop(black_box(blocks.collect::<Vec<_>>()));
    measure().unwrap_or_default()
}

/// Leaves a thread or an open file behind. If that fails, the runner sees no growth.
pub fn plant(what: &str) -> Value {
    if what == "thread" {
        std::thread::spawn(|| std::thread::sleep(std::time::Duration::MAX));
    } else {
        std::mem::forget(std::fs::File::open("/dev/null"));
    }
    json!({})
}

fn measure() -> Option<Value> {
    let allocated = allocated();
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let number = |label: &str| {
        let line = status.lines().find_map(|line| line.strip_prefix(label))?;
        line.split_whitespace().next()?.parse::<usize>().ok()
    };
    Some(json!({
        "resident": number("VmRSS:")? * 1024,
        "threads": number("Threads:"),
        "files": std::fs::read_dir("/proc/self/fd").ok().map(Iterator::count),
        "allocated": allocated,
    }))
}

/// Rust's own heap is the C one.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn allocated() -> Option<usize> {
    // SAFETY: neither call touches memory that is in use.
    let heap = unsafe {
        libc::malloc_trim(0);
        libc::mallinfo2()
    };
    Some(heap.uordblks + heap.hblkhd)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn allocated() -> Option<usize> {
    None
}
