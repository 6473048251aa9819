//! A binding that changes its input, panics as it allocates, and trusts a junk size as it invokes.

use protocol::{Adapter, Answer, Buffer, Hello, Options, Source, Target, binding_call};

struct Unruly;

fn main() {
    protocol::serve(|| Ok(Unruly));
}

#[inline(never)]
fn unruly_refusal() -> Result<(), String> {
    panic!("no")
}

impl Adapter for Unruly {
    type Model = ();
    type Interpreter = ();

    fn hello(&self) -> Hello {
        let ops = vec!["write", "allocate", "invoke"];
        Hello { binding: "unruly", ops, routes: vec!["array"], ..Hello::default() }
    }

    fn load(&self, _: Source) -> Answer<()> {
        Ok(())
    }

    fn open(&self, _: &(), _: &Options) -> Answer<()> {
        Ok(())
    }

    fn write(&self, _: &mut (), _: Target, buffer: &Buffer) -> Answer<()> {
        unsafe { buffer.bytes().as_ptr().cast_mut().write_volatile(1) };
        Ok(())
    }

    fn allocate(&self, _: &mut ()) -> Answer<()> {
        binding_call(unruly_refusal)
    }

    fn invoke(&self, _: &mut ()) -> Answer<()> {
        binding_call(|| Err(String::with_capacity(std::hint::black_box(usize::MAX))))
    }
}
