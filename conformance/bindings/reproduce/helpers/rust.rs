fn check(step: u32, holds: bool, observed: &[&dyn std::fmt::Debug]) {
    if !holds {
        fault(step, &format!("it gave {:.400}", format!("{observed:?}")));
    }
}

/// Bit for bit, except that any NaN is like any other.
fn same<T: std::fmt::Debug>(observed: &[T], expected: &[T]) -> bool {
    format!("{observed:?}") == format!("{expected:?}")
}

fn near<T: Copy + Into<f64>>(observed: &[T], expected: &[T], abs: f64, rel: f64) -> bool {
    let close = |(&got, &want): (&T, &T)| {
        let (got, want): (f64, f64) = (got.into(), want.into());
        got == want || got.is_nan() && want.is_nan() || (got - want).abs() <= abs + rel * want.abs()
    };
    observed.len() == expected.len() && observed.iter().zip(expected).all(close)
}

fn elements<T, const WIDTH: usize>(bytes: &[u8], decode: fn([u8; WIDTH]) -> T) -> Vec<T> {
    bytes.chunks(WIDTH).map(|chunk| decode(chunk.try_into().unwrap())).collect()
}

/// Overwrites freed memory.
fn collect() {
    let sizes = std::iter::successors(Some(8), |size| Some(size + (size / 8).max(8)));
    let sizes = sizes.take_while(|&size| size <= 1 << 21);
    let blocks: Vec<_> = sizes.map(|size| vec![vec![0xA5_u8; size]; 1 + 4096 / size]).collect();
    std::hint::black_box(blocks);
}

/// Heaps grow for a while and then level off; only a leak grows in every window.
fn check_no_leak(step: u32, cycles: usize, most: usize, mut cycle: impl FnMut() -> Outcome) -> Outcome {
    let mut sizes = Vec::new();
    for _ in 0..4 {
        (0..cycles).try_for_each(|_| cycle())?;
        let pages = std::fs::read_to_string("/proc/self/statm")?;
        sizes.push(4096 * pages.split(' ').nth(1).unwrap_or("").parse::<usize>()?);
    }
    if sizes.windows(2).all(|pair| pair[1] > pair[0] + cycles * most) {
        fault(step, &format!("resident memory went through {sizes:?}"));
    }
    Ok(())
}

fn must_be_refused(step: u32, mentions: &[&[&str]], calls: impl FnOnce() -> Outcome) {
    if !may_be_refused(step, mentions, calls) {
        fault(step, "it was accepted");
    }
}

/// A refusal's message must hold one word of each list.
fn may_be_refused(step: u32, mentions: &[&[&str]], calls: impl FnOnce() -> Outcome) -> bool {
    let Err(error) = calls() else { return false };
    let message = error.to_string().to_lowercase();
    if !mentions.iter().all(|words| words.iter().any(|word| message.contains(&word.to_lowercase()))) {
        fault(step, &format!("the message does not say what is wrong: {error}"));
    }
    true
}

fn fault(step: u32, what: &str) {
    println!("FAULT at step {step}: {what}");
    std::process::exit(1);
}

fn vacant(path: &str) -> std::io::Result<&str> {
    std::fs::create_dir_all(std::path::Path::new(path).parent().unwrap())?;
    let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path));
    Ok(path)
}
