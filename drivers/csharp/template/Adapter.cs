// A tflite-conformance driver. Fill in each TODO with calls on your binding.
//
// Check nothing and repair nothing: pass on what the request gives, however wrong. Wrap each call
// on the binding in Binding.Call, and keep your own code outside it. Throw UnsupportedException
// where it has no public call, as for a position past the end of a plain array.
using Conformance;

// TODO: name a type of your binding, and the library in its DllImport attributes.
CLibrary.Redirect(typeof(MyAdapter).Assembly, "tensorflowlite_c");
Driver.Serve(new MyAdapter());

internal sealed class MyAdapter : Adapter
{
    // TODO: load the binding, and add the other ops that it has calls for, such as info and resize.
    public override Hello Hello() => new(
        Binding: "my-binding",
        Ops: ["open", "allocate", "write", "invoke", "read", "close"],
        Routes: ["array"])
    {
        // TODO: declare what the binding's docs rule out, each with its source. For example:
        //
        //   new("element-types", "README, Supported types") { Types = ["float16"] }
        //   new("use-after-close", "Dispose: the interpreter must not be used again")
        Limits = [],
        Preconditions = [],
    };

    // TODO: load request.ModelPath, or request.ModelBytes() if request.Source is "bytes", and return
    // a MySubject. Honour request.Threads, request.Xnnpack and shared, or call them unsupported.
    public override Subject Open(Request request, Subject? shared) =>
        throw new UnsupportedException("open is not written yet");
}

/// <summary>One interpreter. TODO: keep the binding's objects here.</summary>
internal sealed class MySubject : Subject
{
    // TODO: for example, Binding.Call(() => interpreter.AllocateTensors()).
    public override void Allocate() => throw new UnsupportedException("allocate is not written yet");

    // TODO: give the buffer, such as a float[], to the tensor target.Input.
    public override void Write(Target target, Array buffer) =>
        throw new UnsupportedException("write is not written yet");

    // TODO
    public override void Invoke() => throw new UnsupportedException("invoke is not written yet");

    // TODO: fill wanted.Into, or else wanted.NewBuffer(shape), from the tensor target.Output.
    public override Result Read(Target target, Wanted wanted) =>
        throw new UnsupportedException("read is not written yet");

    // TODO
    public override void Close() => throw new UnsupportedException("close is not written yet");

    public override void End()
    {
        // TODO: close whatever the case has not closed or released.
    }
}
