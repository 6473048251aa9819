using System.Collections.Concurrent;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Conformance;

/// <summary>A tensor. Exactly one property is set.</summary>
public sealed record Target(int? Input, int? Output, int? Index, object? Handle);

/// <summary>How the caller takes one result. <paramref name="Into"/> is a buffer to fill, if any.</summary>
public sealed record Wanted(int Position, string Route, string Dtype, Array? Into, bool Dequantize)
{
    /// <summary>A new buffer for a result of this shape, which the binding's metadata gave.</summary>
    public Array NewBuffer(int[] shape) => Arrays.Create(Route, Dtype, shape);
}

/// <summary>What the binding returned or filled, with the shape that the binding gave for it.</summary>
public sealed record Result(Array Buffer, int[]? Shape = null);

/// <summary>One request. An adapter needs it only to open an interpreter.</summary>
public sealed class Request
{
    private readonly JsonElement json;
    private readonly Names names;
    private readonly List<Watched> watched = [];

    private sealed record Watched(string Name, Array Buffer, Array Before);

    internal Request(JsonElement json, Names names)
    {
        this.json = json;
        this.names = names;
    }

    public string ModelPath => Folder.ModelPath(Text("model"), Flag("relative"));

    /// <summary>Whether there is a file for <see cref="ModelBytes"/> to read.</summary>
    public bool HasModelBytes => File.Exists(Folder.Resolve(ModelPath));

    /// <summary>"path", "bytes", or null for either.</summary>
    public string? Source => json.Optional("source")?.GetString();

    public int? Threads => json.Optional("threads")?.GetInt32();
    public bool? Xnnpack => json.Optional("xnnpack")?.GetBoolean();

    /// <summary>Reads the model into a fresh array.</summary>
    public byte[] ModelBytes()
    {
        var bytes = File.ReadAllBytes(Folder.Resolve(ModelPath));
        names.Hold(json, bytes, "bytes");
        names.ModelHolds[Text("on")] = json.Optional("hold")?.GetString();
        return bytes;
    }

    internal JsonElement Json => json;
    internal string Route => Text("route");
    internal JsonElement this[string key] => json.GetProperty(key);
    internal string Text(string key) => this[key].GetString()!;
    internal bool Flag(string key) => json.Optional(key)?.GetBoolean() ?? false;

    internal Target Target()
    {
        var target = this["target"];
        return new Target(
            target.Optional("input")?.ToInt32(),
            target.Optional("output")?.ToInt32(),
            target.Optional("index")?.ToInt32(),
            target.Optional("handle")?.GetString() is { } name ? names.Handles[name] : null);
    }

    /// <summary>A buffer that the binding is only to read.</summary>
    internal Array Input(JsonElement buffer, object label)
    {
        var array = Buffer(buffer);
        if (Flag("watch"))
        {
            watched.Add(new($"input {label}", array, (Array)array.Clone()));
        }
        return array;
    }

    internal JsonArray ChangedInputs()
    {
        var changes = new JsonArray();
        foreach (var input in watched)
        {
            if (!Arrays.AreEqual(input.Buffer, input.Before))
            {
                changes.Add((JsonNode)new JsonObject { ["what"] = "buffer", ["detail"] = input.Name });
            }
        }
        return changes;
    }

    private Array Buffer(JsonElement buffer)
    {
        var array = Wire.Decode(buffer, Route);
        if (buffer.Optional("reuse")?.GetString() is { } name)
        {
            var held = names.Held[name].Buffer;
            Array.Copy(array, held, array.Length);
            array = held;
        }
        names.Hold(buffer, array, Route);
        return array;
    }

    internal Wanted Wanted(JsonElement wanted) => new(
        wanted.Optional("position")?.ToInt32() ?? 0,
        Route,
        wanted.GetProperty("dtype").GetString()!,
        wanted.Optional("into") is { } into ? Buffer(into) : null,
        wanted.Optional("dequantize")?.GetBoolean() ?? false);
}

/// <summary>All that a case has given a name to.</summary>
internal sealed class Names
{
    public ConcurrentDictionary<string, Subject> Interpreters { get; } = [];
    public ConcurrentDictionary<string, object> Handles { get; } = [];
    public ConcurrentDictionary<string, (Array Buffer, string Route)> Held { get; } = [];

    /// <summary>The name under which each interpreter's model bytes are held.</summary>
    public ConcurrentDictionary<string, string?> ModelHolds { get; } = [];

    public void Hold(JsonElement described, Array buffer, string route)
    {
        if (described.Optional("hold")?.GetString() is { } name)
        {
            Held[name] = (buffer, route);
        }
    }
}

internal static class JsonElementExtensions
{
    public static JsonElement? Optional(this JsonElement json, string key) =>
        json.TryGetProperty(key, out var value) ? value : null;

    public static int ToInt32(this JsonElement json) =>
        json.TryGetInt32(out var number) ? number : throw new UnsupportedException($"an int cannot hold {json}");

    public static int[] ToShape(this JsonElement json)
    {
        var shape = new int[json.GetArrayLength()];
        for (var i = 0; i < shape.Length; i++)
        {
            shape[i] = json[i].ToInt32();
        }
        return shape;
    }
}
