using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

namespace Conformance;

internal static class Heaps
{
    private const int LargestBlock = 1 << 20;
    private const int BytesPerSize = 1 << 15;

    private static readonly List<SafeHandle> Planted = [];

    private delegate int MallocTrim(nuint keptBytes);

    private static bool CountsAllocations => CLibrary.OfProcess("mallinfo2") != 0 && CLibrary.OfProcess("dlvsym") != 0;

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
        ["allocated"] = CountsAllocations ? GC.GetTotalMemory(forceFullCollection: false) + NativeBytes() : null,
        ["resident"] = Environment.WorkingSet,
        ["files"] = Count("/proc/self/fd"),
        ["threads"] = Count("/proc/self/task"),
    };

    public static void PlantFile() => Planted.Add(File.OpenHandle(Environment.ProcessPath!));

    private static int? Count(string folder) => Directory.Exists(folder) ? Directory.GetFileSystemEntries(folder).Length : null;

    /// <summary>
    /// Under --heap-check there are two C heaps. Linked code gets the checking allocator's, whose
    /// functions are found only by their version, and a lookup by name gets glibc's own.
    /// </summary>
    private static unsafe long NativeBytes()
    {
        nint byName = CLibrary.OfProcess("mallinfo2"), byVersion;
        fixed (byte* name = "mallinfo2\0"u8, version = "GLIBC_2.33\0"u8)
        {
            byVersion = ((delegate* unmanaged<nint, byte*, byte*, nint>)CLibrary.OfProcess("dlvsym"))(0, name, version);
        }
        return BytesInUse(byName) + (byVersion == 0 || byVersion == byName ? 0 : BytesInUse(byVersion));
    }

    private static unsafe long BytesInUse(nint mallinfo2)
    {
        var heap = ((delegate* unmanaged<HeapInfo>)mallinfo2)();
        return (long)(heap.Uordblks + heap.Hblkhd);
    }

    /// <summary>glibc's struct mallinfo2.</summary>
    private readonly record struct HeapInfo(
        nuint Arena, nuint Ordblks, nuint Smblks, nuint Hblks, nuint Hblkhd,
        nuint Usmblks, nuint Fsmblks, nuint Uordblks, nuint Fordblks, nuint Keepcost);

    /// <summary>glibc keeps or returns megabytes of free memory by turns, which can hide a leak.</summary>
    private static void TrimNativeHeap()
    {
        if (CLibrary.OfProcess("malloc_trim") is not 0 and var address)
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
