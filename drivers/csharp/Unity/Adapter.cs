using System.Text.Json.Nodes;
using Conformance;
using TensorFlowLite;

CLibrary.Redirect(typeof(Interpreter).Assembly, "tensorflowlite_c");
Driver.Serve(new UnityAdapter());

/// <summary>TensorFlow's C# binding for Unity.</summary>
internal sealed class UnityAdapter : Adapter
{
    public override Hello Hello() => new(
        Binding: "TensorFlowLite.Interpreter for Unity",
        Ops:
        [
            "version", "open", "release", "close", "counts", "info",
            "resize", "allocate", "invoke", "write", "read", "race",
        ],
        Routes: ["array", "nested", "bytes"])
    {
        RuntimeVersion = Interpreter.GetVersion(),
        Limits =
        [
            new("element-types", "Interpreter.cs: the public enum DataType ends at Float16")
            {
                Types =
                [
                    "int2", "int4", "uint4", "uint16", "uint32", "uint64",
                    "float8e4m3fn", "float8e5m2", "bfloat16", "float64", "complex128",
                ],
            },
            new("element-types", "Unity's C# has no Half, which came with .NET 5, so float16 goes only as bytes")
            {
                Types = ["float16"],
            },
        ],
        Notes = "Run on .NET, not in Unity. array is float[], nested is float[,] and bytes is byte[].",
    };

    public override string Version() => Binding.Call(Interpreter.GetVersion);

    public override Subject Open(Request request, Subject? shared)
    {
        if (request.Source == "path" || shared is not null)
        {
            throw new UnsupportedException("the binding takes a model only as bytes");
        }
        if (request.Xnnpack is not null)
        {
            throw new UnsupportedException("the binding has no XNNPACK option");
        }
        if (!request.HasModelBytes)
        {
            throw new UnsupportedException("the binding opens no files, and this path has no bytes to give it");
        }
        var model = request.ModelBytes();
        return new UnitySubject(request.Threads is { } threads
            ? Binding.Call(() => new Interpreter(model, new Interpreter.Options { threads = threads }))
            : Binding.Call(() => new Interpreter(model)));
    }
}

internal sealed class UnitySubject(Interpreter opened) : Subject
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

    /// <summary>The options are a struct, which Open has dropped, and there is no model object.</summary>
    public override void Release(string what)
    {
        if (what == "interpreter")
        {
            (interpreter, needsClosing) = (null!, false);
        }
    }

    public override (int Inputs, int Outputs) Counts() =>
        Binding.Call(() => (interpreter.GetInputTensorCount(), interpreter.GetOutputTensorCount()));

    public override JsonObject Info(Target target, string[] fields)
    {
        var info = target switch
        {
            { Input: { } input } => Binding.Call(() => interpreter.GetInputTensorInfo(input)),
            { Output: { } output } => Binding.Call(() => interpreter.GetOutputTensorInfo(output)),
            _ => throw new UnsupportedException("the binding reaches only inputs and outputs"),
        };
        return new JsonObject
        {
            ["name"] = info.name,
            ["dtype"] = info.type.ToString().ToLowerInvariant(),
            ["shape"] = Json.List(info.dimensions),
            ["scale"] = (double)info.quantizationParams.scale,
            ["zero_point"] = info.quantizationParams.zeroPoint,
        };
    }

    public override void Resize(int input, int[] shape, bool strict)
    {
        if (strict)
        {
            throw new UnsupportedException("the binding has no strict resize");
        }
        Binding.Call(() => interpreter.ResizeInputTensor(input, shape));
    }

    public override void Allocate() => Binding.Call(interpreter.AllocateTensors);

    public override void Invoke() => Binding.Call(interpreter.Invoke);

    public override void Write(Target target, Array buffer)
    {
        var input = target.Input ?? throw new UnsupportedException("the binding writes only inputs");
        Binding.Call(() => interpreter.SetInputTensorData(input, buffer));
    }

    public override Result Read(Target target, Wanted wanted)
    {
        var output = target.Output ?? throw new UnsupportedException("the binding reads only outputs");
        if (wanted.Dequantize)
        {
            throw new UnsupportedException("the binding does not dequantize");
        }
        var shape = wanted.Into is null ? Binding.Call(() => interpreter.GetOutputTensorInfo(output).dimensions) : null;
        var buffer = wanted.Into ?? wanted.NewBuffer(shape!);
        Binding.Call(() => interpreter.GetOutputTensorData(output, buffer));
        return new Result(buffer, shape);
    }
}
