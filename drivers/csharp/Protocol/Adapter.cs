using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;

namespace Conformance;

/// <summary>The binding gave an error.</summary>
public sealed class RefusedException(string message, Exception? cause = null) : Exception(message, cause);

/// <summary>The binding has no public call for the request.</summary>
public sealed class UnsupportedException(string message) : Exception(message);

/// <summary>The request names an interpreter whose open was refused, so the binding cannot be asked.</summary>
internal sealed class NoInterpreterException() : Exception("the open was refused, and left no interpreter");

/// <summary>
/// Models that the binding's docs say it does not take, and where they say so. A clean refusal of
/// such a model is then no failure.
/// </summary>
public sealed record Limit(string What, string Source)
{
    public string[] Types { get; init; } = [];
    public int? Rank { get; init; }
}

/// <summary>A misuse that the binding's docs forbid, or that no program can commit, and where they say so.</summary>
public sealed record Misuse(string Name, string Source);

/// <summary>Describes a binding. The protocol reference explains each key.</summary>
public sealed record Hello(string Binding, string[] Ops, string[] Routes)
{
    public string? BindingVersion { get; init; }
    public string? RuntimeVersion { get; init; }
    public string[] Features { get; init; } = [];
    public Dictionary<string, string[]> RouteFeatures { get; init; } = [];
    public Limit[] Limits { get; init; } = [];
    public Misuse[] Preconditions { get; init; } = [];
    public Misuse[] Impossible { get; init; } = [];
    public string? Notes { get; init; }
}

/// <summary>Turns requests into calls on one binding. Several threads may open interpreters at once.</summary>
public abstract class Adapter
{
    /// <summary>Loads the binding.</summary>
    public abstract Hello Hello();

    /// <param name="request">The open request.</param>
    /// <param name="shared">The interpreter whose model object to use, if any.</param>
    public abstract Subject Open(Request request, Subject? shared);

    public virtual string Version() => throw new UnsupportedException("no call gives the version");
}

/// <summary>One interpreter. Override each op that <see cref="Hello.Ops"/> declares.</summary>
public abstract class Subject
{
    /// <summary>Closes whatever the case has not closed or released.</summary>
    public abstract void End();

    public virtual void Close() => throw NoCall();
    public virtual void Release(string what) => throw NoCall();
    public virtual (int Inputs, int Outputs) Counts() => throw NoCall();
    public virtual int Find(string side, string name) => throw NoCall();
    public virtual void Resize(int input, int[] shape, bool strict) => throw NoCall();
    public virtual void Allocate() => throw NoCall();
    public virtual void Invoke() => throw NoCall();
    public virtual void Reset() => throw NoCall();

    /// <summary>The tensor object, which later requests have as <see cref="Target.Handle"/>.</summary>
    public virtual object Handle(Target target) => throw NoCall();

    /// <summary>The fields that the binding has calls for. Those not asked for are dropped.</summary>
    public virtual JsonObject Info(Target target, string[] fields) => throw NoCall();

    public virtual void Write(Target target, Array buffer) => throw NoCall();
    public virtual Result Read(Target target, Wanted wanted) => throw NoCall();

    /// <summary>The results stop before the first wanted output that the binding did not give.</summary>
    public virtual Result[] Run(Array[] inputs, Wanted[] outputs) => throw NoCall();

    public virtual JsonObject Signatures() => throw NoCall();

    public virtual Dictionary<string, Result> Call(
        string key, Dictionary<string, Array> inputs, Dictionary<string, Wanted> outputs) => throw NoCall();

    private static UnsupportedException NoCall() => new("the binding has no such call");
}

/// <summary>Wrap each call on the binding, and nothing else: what is thrown inside is a refusal.</summary>
public static class Binding
{
    [ThreadStatic]
    private static TimeSpan taken;

    public static T Call<T>(Func<T> call)
    {
        var start = Stopwatch.GetTimestamp();
        try
        {
            return call();
        }
        catch (Exception error) when (error is not (UnsupportedException or RefusedException))
        {
            DieOfNativeFault(error);
            throw new RefusedException($"{error.GetType().Name}: {error.Message}", error);
        }
        finally
        {
            taken += Stopwatch.GetElapsedTime(start);
        }
    }

    public static void Call(Action call) => Call(() =>
    {
        call();
        return true;
    });

    /// <summary>.NET lets a program catch some faults of memory, which are crashes all the same.</summary>
    private static void DieOfNativeFault(Exception error)
    {
        for (var cause = error; cause is not null; cause = cause.InnerException)
        {
            if (cause is AccessViolationException or SEHException or DataMisalignedException)
            {
                Environment.FailFast(cause.Message, error);
            }
        }
    }

    /// <summary>How long this thread's calls have taken since this was last asked.</summary>
    internal static double TakeSeconds()
    {
        var seconds = taken.TotalSeconds;
        taken = TimeSpan.Zero;
        return seconds;
    }
}
