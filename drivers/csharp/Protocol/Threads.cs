using System.Collections.Concurrent;

namespace Conformance;

/// <summary>The threads that a case asks for.</summary>
internal sealed class Threads
{
    /// <summary>Lets an invoke get under way before the interpreter is closed.</summary>
    private const int RaceDelayMilliseconds = 5;

    private readonly Dictionary<string, BlockingCollection<Task>> named = [];

    /// <summary>Makes the call on the thread of that name, and waits for it.</summary>
    public T On<T>(string name, Func<T> call)
    {
        if (!named.TryGetValue(name, out var tasks))
        {
            named[name] = tasks = [];
            new Thread(() => Work(tasks)) { IsBackground = true }.Start();
        }
        var task = new Task<T>(call);
        tasks.Add(task);
        return task.Result;
    }

    public void End()
    {
        foreach (var tasks in named.Values)
        {
            tasks.CompleteAdding();
        }
        named.Clear();
    }

    /// <summary>Makes each call on a new thread, all starting at the same moment.</summary>
    public static T[] Together<T>(Func<T>[] calls)
    {
        using var start = new Barrier(calls.Length);
        var tasks = Array.ConvertAll(calls, call => Task.Factory.StartNew(
            () =>
            {
                start.SignalAndWait();
                return call();
            },
            TaskCreationOptions.LongRunning));
        return Task.WhenAll(tasks).GetAwaiter().GetResult();
    }

    public static void Race(Subject subject)
    {
        using var started = new ManualResetEventSlim();
        var invoking = Task.Factory.StartNew(
            () =>
            {
                started.Set();
                AllowRefusal(subject.Invoke);
            },
            TaskCreationOptions.LongRunning);
        started.Wait();
        Thread.Sleep(RaceDelayMilliseconds);
        AllowRefusal(subject.Close);
        invoking.GetAwaiter().GetResult();
    }

    private static void AllowRefusal(Action call)
    {
        try
        {
            call();
        }
        catch (RefusedException)
        {
            // Either side of a race may be refused.
        }
    }

    private static void Work(BlockingCollection<Task> tasks)
    {
        foreach (var task in tasks.GetConsumingEnumerable())
        {
            task.RunSynchronously();
        }
    }
}
