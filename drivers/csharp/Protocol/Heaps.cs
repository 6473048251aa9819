using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

namespace Conformance;

internal static class Heaps
{
    private const int LargestBlock = 1 << 20;
    private const int BytesPerSize = 1 << 15;

    private static readonly List<SafeHandle> Planted = [];

    private delegate int MallocTrim(nuint keptBytes);

    /// <summary>Frees all garbage, and overwrites free memory in the managed and the native heap.</summary>
    public static void Collect()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        GC.Collect();
        Overwrite();
        // Otherwise the runtime gives memory back at its own pace, which blurs the measure of a leak.
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Aggressive, blocking: true, compacting: true);
        TrimNativeHeap();
    }

    /// <summary>What the process holds. Files and threads are counted only where there is a /proc.</summary>
    public static JsonObject Measure() => new()
    {
        ["resident"] = Environment.WorkingSet,
        ["files"] = Count("/proc/self/fd"),
        ["threads"] = Count("/proc/self/task"),
    };

    public static void PlantFile() => Planted.Add(File.OpenHandle(Environment.ProcessPath!));

    private static int? Count(string folder) => Directory.Exists(folder) ? Directory.GetFileSystemEntries(folder).Length : null;

    /// <summary>glibc keeps or returns megabytes of free memory by turns, which can hide a leak.</summary>
    private static void TrimNativeHeap()
    {
        if (NativeLibrary.TryGetExport(NativeLibrary.GetMainProgramHandle(), "malloc_trim", out var address))
        {
            Marshal.GetDelegateForFunctionPointer<MallocTrim>(address)(0);
        }
    }

    private static void Overwrite()
    {
        var nativeBlocks = new List<nint>();
        for (var size = 8; size <= LargestBlock; size += Math.Max(8, size / 8))
        {
            for (var count = Math.Clamp(BytesPerSize / size, 1, 256); count > 0; count--)
            {
                var managed = new byte[size];
                managed.AsSpan().Fill(Arrays.Junk);
                var native = Marshal.AllocHGlobal(size);
                Marshal.Copy(managed, 0, native, size);
                nativeBlocks.Add(native);
            }
        }
        nativeBlocks.ForEach(Marshal.FreeHGlobal);
    }
}
