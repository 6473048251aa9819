// A binding that changes its input, refuses to allocate, and wraps a fault of memory as it invokes.

using Conformance;

Driver.Serve(new Unruly());

internal sealed class Unruly : Adapter
{
    public override Hello Hello() => new("unruly", ["open", "write", "allocate", "invoke"], ["array"]);
    public override Subject Open(Request request, Subject? shared) => new Opened();
}

internal sealed class Opened : Subject
{
    public override void End() { }
    public override void Write(Target target, Array buffer) => buffer.SetValue(1f, 0);
    public override void Allocate() => Binding.Call(UnrulyRefusal);
    public override void Invoke() => Binding.Call(() => throw new IOException("no", new AccessViolationException()));

    private static void UnrulyRefusal() => throw new IOException("no");
}
