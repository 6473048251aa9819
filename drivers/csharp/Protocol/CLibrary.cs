using System.Reflection;
using System.Runtime.InteropServices;

namespace Conformance;

public static class CLibrary
{
    /// <summary>
    /// Makes the imports of <paramref name="name"/> in a binding's assembly load the C library that
    /// the runner chose.
    /// </summary>
    public static void Redirect(Assembly binding, string name)
    {
        if (Environment.GetEnvironmentVariable("TFLITE_C_LIBRARY") is { } path)
        {
            NativeLibrary.SetDllImportResolver(binding, (asked, _, _) => asked == name ? NativeLibrary.Load(path) : 0);
        }
    }

    /// <summary>The address of something in the system's C library, or 0.</summary>
    internal static nint OfProcess(string name) =>
        NativeLibrary.TryGetExport(NativeLibrary.GetMainProgramHandle(), name, out var address) ? address : 0;
}
