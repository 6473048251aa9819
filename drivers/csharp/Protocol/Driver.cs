using System.Buffers;
using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Conformance;

/// <summary>The driver protocol of tflite-conformance, for any .NET binding.</summary>
public sealed class Driver
{
    private readonly Adapter adapter;
    private readonly Threads threads = new();
    private Names names = new();
    private ProcessWatch? process;
    private bool skipping;

    private Driver(Adapter adapter) => this.adapter = adapter;

    /// <summary>Answers requests until stdin closes.</summary>
    public static void Serve(Adapter adapter)
    {
        var driver = new Driver(adapter);
        using var input = new StreamReader(Console.OpenStandardInput(), bufferSize: 1 << 16);
        using var output = Console.OpenStandardOutput();
        while (input.ReadLine() is { } line)
        {
            using var document = JsonDocument.Parse(line);
            Send(driver.AnswerLine(document.RootElement), output);
        }
        Folder.RemoveIfUsed();
    }

    private static void Send(JsonObject reply, Stream output)
    {
        var text = new ArrayBufferWriter<byte>();
        text.Write("\n@@tflc "u8);
        using (var writer = new Utf8JsonWriter(text, new() { Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping }))
        {
            reply.WriteTo(writer);
        }
        text.Write("\n"u8);
        output.Write(text.WrittenSpan);
        output.Flush();
    }

    private JsonObject AnswerLine(JsonElement json)
    {
        var reply = json.Optional("thread")?.GetString() is { } thread ? threads.On(thread, () => Answer(json)) : Answer(json);
        skipping = json.GetProperty("op").GetString() != "end" && (string?)reply["status"] is "unsupported" or "error";
        reply["n"] = json.GetProperty("n").GetInt32();
        return reply;
    }

    private JsonObject Answer(JsonElement json)
    {
        var request = new Request(json, names);
        var reply = Outcome(request);
        var changes = request.ChangedInputs();
        if (request.Text("op") == "end")
        {
            process?.AddChanges(changes);
        }
        if (changes.Count > 0)
        {
            reply["changed"] = changes;
        }
        return reply;
    }

    private JsonObject Outcome(Request request)
    {
        var op = request.Text("op");
        if (skipping && op != "end")
        {
            return new() { ["status"] = "unsupported", ["message"] = "an earlier request of this case was not run" };
        }
        var reply = new JsonObject { ["status"] = "ok" };
        try
        {
            Binding.TakeSeconds();
            Dispatch(op, request, reply);
            if (op is "write" or "invoke" or "read" or "run" or "call")
            {
                reply["seconds"] = Binding.TakeSeconds();
            }
            return reply;
        }
        catch (Exception error)
        {
            if (request.Flag("stack"))
            {
                Console.Error.WriteLine(error);
            }
            return error switch
            {
                RefusedException => new() { ["status"] = "refused", ["message"] = error.Message },
                NoInterpreterException => new() { ["status"] = "refused", ["message"] = error.Message, ["no_interpreter"] = true },
                UnsupportedException => new() { ["status"] = "unsupported", ["message"] = error.Message },
                _ => new() { ["status"] = "error", ["message"] = error.ToString() },
            };
        }
    }

    /// <summary>Answers the requests of one lane, up to the first reply that is not ok.</summary>
    private Func<JsonNode?> Lane(JsonElement requests) => () =>
    {
        var replies = new JsonArray();
        foreach (var request in requests.EnumerateArray())
        {
            var reply = Answer(request);
            replies.Add((JsonNode)reply);
            if ((string?)reply["status"] != "ok")
            {
                break;
            }
        }
        return replies;
    };

    private void Dispatch(string op, Request request, JsonObject reply)
    {
        switch (op)
        {
            case "hello":
                Folder.Name(request.Json.Optional("folder")?.GetString());
                reply["hello"] = Handshake.Encode(adapter.Hello());
                process = new();
                break;
            case "version":
                reply["version"] = adapter.Version();
                break;
            case "echo":
                Wire.Echo(request, reply);
                break;
            case "plant":
                Heaps.PlantFile();
                break;
            case "collect":
                Heaps.Collect();
                reply["memory"] = Heaps.Measure();
                break;
            case "together":
                reply["lanes"] = new JsonArray(Threads.Together([.. request["lanes"].EnumerateArray().Select(Lane)]));
                break;
            case "file":
                Folder.Change(request);
                break;
            case "recall":
                var (buffer, route) = names.Held[request.Text("name")];
                reply["tensor"] = Wire.Encode(new Result(buffer), route);
                break;
            case "scribble":
                Arrays.Scribble(names.Held[request.Text("name")].Buffer);
                break;
            case "open":
                Open(request);
                break;
            case "end":
                End();
                break;
            default:
                var on = request.Json.Optional("on")?.GetString() ?? throw new UnsupportedException($"unknown op {op}");
                var subject = names.Interpreters.GetValueOrDefault(on)
                    ?? throw new NoInterpreterException();
                DispatchOn(subject, op, request, reply);
                break;
        }
    }

    private void DispatchOn(Subject subject, string op, Request request, JsonObject reply)
    {
        switch (op)
        {
            case "release" when request.Text("what") == "bytes":
                names.Held.TryRemove(names.ModelHolds.GetValueOrDefault(request.Text("on")) ?? "", out _);
                break;
            case "release":
                subject.Release(request.Text("what"));
                break;
            case "close":
                subject.Close();
                break;
            case "counts":
                (reply["inputs"], reply["outputs"]) = subject.Counts();
                break;
            case "find":
                reply["position"] = subject.Find(request.Text("side"), request.Text("name"));
                break;
            case "handle":
                names.Handles[request.Text("name")] = subject.Handle(request.Target());
                break;
            case "info":
                reply["info"] = Info(subject, request);
                break;
            case "resize":
                subject.Resize(request["input"].ToInt32(), request["shape"].ToShape(), request["strict"].GetBoolean());
                break;
            case "allocate":
                subject.Allocate();
                break;
            case "invoke":
                subject.Invoke();
                break;
            case "reset":
                subject.Reset();
                break;
            case "write":
                subject.Write(request.Target(), request.Input(request["buffer"], "buffer"));
                break;
            case "read":
                var result = subject.Read(request.Target(), request.Wanted(request.Json));
                reply["tensor"] = Deliver(result, request.Json, request);
                break;
            case "run":
                reply["tensors"] = Run(subject, request);
                break;
            case "signatures":
                reply["signatures"] = subject.Signatures();
                break;
            case "call":
                reply["named"] = Call(subject, request);
                break;
            case "race":
                Threads.Race(subject);
                break;
            default:
                throw new UnsupportedException($"unknown op {op}");
        }
    }

    private void Open(Request request)
    {
        var shared = request.Json.Optional("share")?.GetString() is { } name ? names.Interpreters[name] : null;
        // Leak cases open one name again and again.
        names.Interpreters.TryRemove(request.Text("on"), out var earlier);
        try
        {
            names.Interpreters[request.Text("on")] = adapter.Open(request, shared);
        }
        finally
        {
            earlier?.End();
        }
    }

    private void End()
    {
        var subjects = names.Interpreters.Values;
        names = new Names();
        threads.End();
        foreach (var subject in subjects)
        {
            subject.End();
        }
        Folder.Remove();
    }

    private static JsonObject Info(Subject subject, Request request)
    {
        var fields = request["fields"].EnumerateArray().Select(field => field.GetString()!).ToArray();
        var known = subject.Info(request.Target(), fields);
        var info = new JsonObject();
        foreach (var field in fields.Where(known.ContainsKey))
        {
            info[field] = known[field]?.DeepClone();
        }
        return info;
    }

    private JsonArray Run(Subject subject, Request request)
    {
        var outputs = request["outputs"];
        var results = subject.Run(
            [.. request["inputs"].EnumerateArray().Select((input, at) => request.Input(input, at))],
            [.. outputs.EnumerateArray().Select(request.Wanted)]);
        return [.. results.Select((result, i) => Deliver(result, outputs[i], request))];
    }

    private JsonObject Call(Subject subject, Request request)
    {
        var outputs = request["outputs"];
        var results = subject.Call(
            request.Text("key"),
            request["inputs"].EnumerateObject().ToDictionary(input => input.Name, input => request.Input(input.Value, input.Name)),
            outputs.EnumerateObject().ToDictionary(output => output.Name, output => request.Wanted(output.Value)));
        var named = new JsonObject();
        foreach (var (name, result) in results)
        {
            named[name] = Deliver(result, outputs.GetProperty(name), request);
        }
        return named;
    }

    private JsonObject Deliver(Result result, JsonElement wanted, Request request)
    {
        names.Hold(wanted, result.Buffer, request.Route);
        return Wire.Encode(result, request.Route);
    }
}
