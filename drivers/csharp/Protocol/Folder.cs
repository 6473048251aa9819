using System.Runtime.InteropServices;

namespace Conformance;

/// <summary>Where files are: in the runner's scratch folder, or on another machine in the driver's own.</summary>
internal static class Folder
{
    /// <summary>The runner's folder for tensor files, or null if the driver cannot see it.</summary>
    public static readonly string? Scratch =
        Environment.GetEnvironmentVariable("TFLITE_CONFORMANCE_SCRATCH") is var named && Directory.Exists(named) ? named : null;

    private static string name = $"tflite-conformance-{Guid.NewGuid():N}";
    private static bool isUsed;

    /// <summary>It exists from a case's first file request to its end.</summary>
    private static string? Own => Scratch is null ? Path.Join(Path.GetTempPath(), name) : null;

    /// <summary>By this name the runner has the folder of a driver that crashed removed by the next one.</summary>
    public static void Name(string? given) => name = given ?? name;

    /// <summary>What the binding is given. It keeps "..", since what that means depends on links.</summary>
    public static string ModelPath(string model, bool relative)
    {
        var path = Own is null ? model : Path.Join(Own, model);
        return relative ? Path.GetRelativePath(".", path) : path;
    }

    /// <summary>
    /// The same file by a path that .NET can open. It would take "link/.." for the link's own
    /// folder, where the system takes it for the one above the link's target.
    /// </summary>
    public static string Resolve(string path)
    {
        var at = path.IndexOf("/../", StringComparison.Ordinal);
        if (at < 0 || !Path.IsPathRooted(path))
        {
            return path;
        }
        var folder = Directory.ResolveLinkTarget(path[..at], returnFinalTarget: true)?.FullName ?? path[..at];
        return Resolve(Path.Join(Path.GetDirectoryName(folder), path[(at + 4)..]));
    }

    /// <summary>Answers a file request.</summary>
    public static void Change(Request request)
    {
        var path = Path.Join(Own ?? throw new UnsupportedException("the runner can reach these files itself"), request.Text("path"));
        try
        {
            isUsed = true;
            if (!OperatingSystem.IsWindows())
            {
                Directory.CreateDirectory(Own, UnixFileMode.UserRead | UnixFileMode.UserWrite | UnixFileMode.UserExecute);
            }
            Change(request, path, Directory.CreateDirectory(Path.GetDirectoryName(path)!).FullName);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            throw new RefusedException(error.Message);
        }
    }

    /// <summary>A spare driver has a folder of the same name as the one at work.</summary>
    public static void RemoveIfUsed()
    {
        if (isUsed)
        {
            Remove();
        }
    }

    public static void Remove()
    {
        isUsed = false;
        if (!Directory.Exists(Own))
        {
            return;
        }
        if (OperatingSystem.IsWindows())
        {
            foreach (var file in Directory.EnumerateFiles(Own, "*", SearchOption.AllDirectories))
            {
                File.SetAttributes(file, FileAttributes.Normal);
            }
        }
        Directory.Delete(Own, recursive: true);
    }

    private static void Change(Request request, string path, string parent)
    {
        switch (request.Text("do"))
        {
            case "write":
                using (var file = File.OpenHandle(path, FileMode.OpenOrCreate, FileAccess.Write, FileShare.ReadWrite))
                {
                    RandomAccess.Write(file, request["data"].GetBytesFromBase64(), request["offset"].GetInt64());
                }
                break;
            case "truncate":
                File.OpenHandle(path, FileMode.Truncate, FileAccess.Write, FileShare.ReadWrite).Dispose();
                break;
            case "remove" when Directory.Exists(path):
                Directory.Delete(path);
                break;
            case "remove":
                File.Delete(path);
                break;
            case "folder":
                Directory.CreateDirectory(path);
                break;
            case "link" when Directory.Exists(Path.Join(parent, request.Text("to"))):
                Directory.CreateSymbolicLink(path, request.Text("to"));
                break;
            case "link":
                File.CreateSymbolicLink(path, request.Text("to"));
                break;
            case "hard-link" when !OperatingSystem.IsWindows():
                if (link(Utf8(Path.Join(parent, request.Text("to"))), Utf8(path)) != 0)
                {
                    throw new IOException(Marshal.GetLastPInvokeErrorMessage());
                }
                break;
            case "readonly":
                File.SetAttributes(path, FileAttributes.ReadOnly);
                break;
            default:
                throw new UnsupportedException($"cannot {request.Text("do")} a file here");
        }
    }

    private static byte[] Utf8(string path) => System.Text.Encoding.UTF8.GetBytes($"{path}\0");

    // .NET has no call of its own that makes a hard link.
    [DllImport("libc", SetLastError = true)]
    private static extern int link(byte[] existing, byte[] created);
}
