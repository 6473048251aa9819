using System.Collections;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

namespace Conformance;

/// <summary>What a binding has changed in the process.</summary>
internal sealed class ProcessWatch
{
    // In an array, since the compiler would work constants out in advance.
    private static readonly double[] Operands = [1, 1e-30, 5e-324];

    private string? folder = WorkingFolder();
    private int roundings = Roundings();
    private HashSet<string> variables = Variables();

    /// <summary>Adds those since the last call.</summary>
    public void AddChanges(JsonArray changes)
    {
        var (oldFolder, oldRoundings, differing) = (folder, roundings, variables);
        (folder, roundings, variables) = (WorkingFolder(), Roundings(), Variables());
        if (folder != oldFolder)
        {
            changes.Add((JsonNode)new JsonObject { ["what"] = "working folder" });
        }
        if (roundings != oldRoundings)
        {
            changes.Add((JsonNode)new JsonObject { ["what"] = "floating-point mode" });
        }
        differing.SymmetricExceptWith(variables);
        if (differing.Count > 0)
        {
            // The values may be secrets.
            var names = differing.Select(entry => entry.Split('=')[0]).Distinct().Order(StringComparer.Ordinal);
            changes.Add((JsonNode)new JsonObject { ["what"] = "environment", ["detail"] = string.Join(", ", names) });
        }
    }

    private static string? WorkingFolder()
    {
        try
        {
            return Environment.CurrentDirectory;
        }
        catch (IOException)
        {
            return null; // It has been removed.
        }
    }

    private static int Roundings()
    {
        var (one, small, least) = (Operands[0], Operands[1], Operands[2]);
        return (least * one != 0 ? 1 : 0) | (one + small == one ? 2 : 0) | (one - small == one ? 4 : 0) | (-one - small == -one ? 8 : 0);
    }

    /// <summary>On Unix, .NET keeps a copy of its own, which native code neither reads nor sets.</summary>
    private static unsafe HashSet<string> Variables()
    {
        var found = new HashSet<string>();
        foreach (DictionaryEntry entry in Environment.GetEnvironmentVariables())
        {
            found.Add($"{entry.Key}={entry.Value}");
        }
        if (CLibrary.OfProcess("environ") is not 0 and var environ)
        {
            for (var entry = *(nint**)environ; entry != null && *entry != 0; entry++)
            {
                found.Add($"{Marshal.PtrToStringUTF8(*entry)} (native)");
            }
        }
        return found;
    }
}
