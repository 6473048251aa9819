using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

namespace Conformance;

/// <summary>The wire form of <see cref="Hello"/>.</summary>
internal static class Handshake
{
    // Not "allocations": the JIT compiler's share of the C heap would pass for a small leak.
    private static readonly string[] Extensions = ["thread", "together", "reuse", "relative", "memory", "plant", "watch"];

    public static JsonObject Encode(Hello hello) => new()
    {
        ["protocol"] = 1,
        ["binding"] = hello.Binding,
        ["binding_version"] = hello.BindingVersion,
        ["runtime_version"] = hello.RuntimeVersion,
        ["library"] = Environment.GetEnvironmentVariable("TFLITE_C_LIBRARY"),
        ["ops"] = Json.List(hello.Ops),
        ["routes"] = Json.List(hello.Routes),
        ["features"] = Json.List(hello.Features),
        ["route_features"] = Encode(hello.RouteFeatures),
        ["limits"] = new JsonArray(Array.ConvertAll(hello.Limits, Encode)),
        ["preconditions"] = new JsonArray(Array.ConvertAll(hello.Preconditions, Encode)),
        ["impossible"] = new JsonArray(Array.ConvertAll(hello.Impossible, Encode)),
        ["notes"] = hello.Notes,
        ["extensions"] = Json.List(Extensions),
        ["remote"] = Folder.Scratch is null,
        ["platform"] = Folder.Scratch is null ? Platform() : null,
    };

    private static string Platform()
    {
        var system = OperatingSystem.IsWindows() ? "windows" : OperatingSystem.IsMacOS() ? "macos" : "linux";
        return $"{system}-{RuntimeInformation.ProcessArchitecture}".ToLowerInvariant();
    }

    private static JsonObject Encode(Dictionary<string, string[]> routeFeatures)
    {
        var encoded = new JsonObject();
        foreach (var (route, features) in routeFeatures)
        {
            encoded[route] = Json.List(features);
        }
        return encoded;
    }

    private static JsonObject Encode(Limit limit) => new()
    {
        ["what"] = limit.What,
        ["types"] = Json.List(limit.Types),
        ["rank"] = limit.Rank,
        ["source"] = limit.Source,
    };

    private static JsonObject Encode(Misuse misuse) => new() { ["misuse"] = misuse.Name, ["source"] = misuse.Source };
}
