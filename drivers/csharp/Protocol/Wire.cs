using System.Diagnostics;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Unicode;

namespace Conformance;

/// <summary>Arrays to and from their wire form.</summary>
internal static class Wire
{
    private const int InlineBytes = 1 << 20;

    public static Array Decode(JsonElement buffer, string route)
    {
        if (buffer.Optional("layout") is { } layout)
        {
            throw new UnsupportedException($"a C# array cannot be {layout}");
        }
        var dtype = buffer.GetProperty("dtype").GetString()!;
        var array = Arrays.Create(route, dtype, buffer.GetProperty("shape").ToShape());
        if (buffer.Optional("strings") is { } strings)
        {
            var i = 0;
            foreach (var encoded in strings.EnumerateArray())
            {
                var bytes = encoded.GetBytesFromBase64();
                Arrays.StringsOf(array)[i++] = Utf8.IsValid(bytes)
                    ? Encoding.UTF8.GetString(bytes)
                    : throw new UnsupportedException("a C# string holds only text");
            }
        }
        else if (buffer.Optional("file") is { } path)
        {
            using var file = File.OpenRead(path.GetString()!);
            file.ReadExactly(Arrays.BytesOf(array));
        }
        else
        {
            buffer.GetProperty("data").GetBytesFromBase64().CopyTo(Arrays.BytesOf(array));
        }
        return array;
    }

    public static JsonObject Encode(Result result, string route)
    {
        var tensor = EncodeElements(result.Buffer);
        if (route != "bytes")
        {
            tensor["dtype"] = Arrays.DtypeOf(result.Buffer);
        }
        if ((result.Shape ?? (route == "nested" ? Arrays.ShapeOf(result.Buffer) : null)) is { } shape)
        {
            tensor["shape"] = Json.List(shape);
        }
        return tensor;
    }

    /// <summary>Numbers pass as bytes, since C# lacks some element types.</summary>
    public static void Echo(Request request, JsonObject reply)
    {
        var buffer = request["buffer"];
        var dtype = buffer.GetProperty("dtype").GetString();
        var array = Decode(buffer, dtype == "string" ? "array" : "bytes");
        var tensor = EncodeElements(array);
        tensor["dtype"] = dtype;
        tensor["shape"] = Json.List(buffer.GetProperty("shape").ToShape());
        reply["tensor"] = tensor;
        if (request.Flag("timed") && array is byte[] bytes)
        {
            reply["seconds"] = CopySeconds(bytes);
        }
    }

    private static double CopySeconds(byte[] bytes)
    {
        var block = new byte[bytes.Length];
        double Once()
        {
            var start = Stopwatch.GetTimestamp();
            bytes.CopyTo(block, 0);
            return Stopwatch.GetElapsedTime(start).TotalSeconds;
        }
        return Math.Min(Once(), Math.Min(Once(), Once()));
    }

    private static JsonObject EncodeElements(Array array)
    {
        if (Arrays.DtypeOf(array) == "string")
        {
            var strings = new JsonArray();
            foreach (var text in Arrays.StringsOf(array))
            {
                strings.Add((JsonNode)Convert.ToBase64String(Encoding.UTF8.GetBytes(text ?? "")));
            }
            return new JsonObject { ["strings"] = strings };
        }
        var bytes = Arrays.BytesOf(array);
        if (bytes.Length <= InlineBytes || Folder.Scratch is null)
        {
            return new JsonObject { ["data"] = Convert.ToBase64String(bytes) };
        }
        var path = Path.Combine(Folder.Scratch, Path.GetRandomFileName());
        using var file = File.Create(path);
        file.Write(bytes);
        return new JsonObject { ["file"] = path };
    }
}

/// <summary>Lists for replies, made without the serializer, which is slow to start.</summary>
public static class Json
{
    public static JsonArray List(int[] items) => new(Array.ConvertAll(items, item => (JsonNode?)item));
    public static JsonArray List(string[] items) => new(Array.ConvertAll(items, item => (JsonNode?)item));
}
