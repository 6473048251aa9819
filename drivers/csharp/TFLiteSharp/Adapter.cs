using Conformance;
using TFLite;

CLibrary.Redirect(typeof(Interpreter).Assembly, Interop.TFLite.Library);
Driver.Serve(new TFLiteSharpAdapter());

/// <summary>Samsung's TFLiteSharp.</summary>
internal sealed class TFLiteSharpAdapter : Adapter
{
    public override Hello Hello() => new(
        Binding: "TFLiteSharp",
        Ops: ["open", "release", "close", "find", "resize", "run"],
        Routes: ["array", "nested"])
    {
        // The binding has no call for this, but cases for newer runtimes need it.
        RuntimeVersion = Interop.TFLite.RuntimeVersion(),
        Limits =
        [
            new("element-types", "Datatype.cs: the type of a tensor's elements is INT32, FLOAT32, UINT8 or INT64")
            {
                Types =
                [
                    "bool", "string", "int2", "int4", "int8", "int16", "uint4", "uint16", "uint32", "uint64",
                    "float8e4m3fn", "float8e5m2", "bfloat16", "float16", "float64", "complex64", "complex128",
                ],
            },
            new("no-inputs", "README, Running a model: a model takes one input, or multiple inputs"),
        ],
        Notes = "Its four Interop calls are stand-ins over the C API, with no checks. They assume that a run "
            + "allocates, copies length elements into input 0, invokes, and returns the data of output 0, or null "
            + "if the runtime reports a failure; and that SetNumThreads, which is given no interpreter, does nothing. "
            + "array is float[] and nested is float[,].",
    };

    public override Subject Open(Request request, Subject? shared)
    {
        if (request.Source == "bytes" || shared is not null)
        {
            throw new UnsupportedException("the binding takes a model only as a path");
        }
        if (request.Xnnpack is not null)
        {
            throw new UnsupportedException("the binding has no XNNPACK option");
        }
        var path = request.ModelPath;
        var interpreter = Binding.Call(() => new Interpreter(path));
        if (request.Threads is { } threads)
        {
            Binding.Call(() => interpreter.SetNumThreads(threads));
        }
        return new TFLiteSharpSubject(interpreter);
    }
}

internal sealed class TFLiteSharpSubject(Interpreter opened) : Subject
{
    private Interpreter interpreter = opened;
    private bool needsClosing = true;

    public override void End()
    {
        if (needsClosing)
        {
            Close();
        }
    }

    public override void Close()
    {
        needsClosing = false;
        Binding.Call(interpreter.Dispose);
    }

    public override void Release(string what)
    {
        if (what != "interpreter")
        {
            throw new UnsupportedException($"the binding has no {what} object");
        }
        (interpreter, needsClosing) = (null!, false);
    }

    public override int Find(string side, string name) =>
        Binding.Call(() => side == "input" ? interpreter.GetInputIndex(name) : interpreter.GetOutputIndex(name));

    public override void Resize(int input, int[] shape, bool strict)
    {
        if (strict)
        {
            throw new UnsupportedException("the binding has no strict resize");
        }
        Binding.Call(() => interpreter.ResizeInput(input, shape));
    }

    public override Result[] Run(Array[] inputs, Wanted[] outputs)
    {
        if (Array.Exists(outputs, wanted => wanted.Into is not null || wanted.Dequantize))
        {
            throw new UnsupportedException("the binding only returns new arrays of raw values");
        }
        if (inputs is [var input] && outputs is [{ Position: 0 }])
        {
            Array output = null!;
            Binding.Call(() => interpreter.Run(input, ref output));
            return [new Result(output)];
        }
        var results = new Dictionary<int, Array>();
        Binding.Call(() => interpreter.RunForMultipleInputsOutputs(inputs, ref results));
        var given = outputs.TakeWhile(wanted => results.ContainsKey(wanted.Position));
        return [.. given.Select(wanted => new Result(results[wanted.Position]))];
    }
}
