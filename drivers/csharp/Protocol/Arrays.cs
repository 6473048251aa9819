using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Conformance;

/// <summary>
/// The caller's buffers: float[] on the route "array", float[,] on "nested" and byte[] on "bytes".
/// An array cannot be part of a larger block, so there are no guards.
/// </summary>
internal static class Arrays
{
    public const byte Junk = 0xA5;

    private sealed record Element(string Dtype, Type? Type, int Size);

    private static readonly Element[] Elements =
    [
        new("bool", typeof(bool), 1),
        new("int8", typeof(sbyte), 1),
        new("int16", typeof(short), 2),
        new("int32", typeof(int), 4),
        new("int64", typeof(long), 8),
        new("uint8", typeof(byte), 1),
        new("uint16", typeof(ushort), 2),
        new("uint32", typeof(uint), 4),
        new("uint64", typeof(ulong), 8),
        new("float16", typeof(Half), 2),
        new("float32", typeof(float), 4),
        new("float64", typeof(double), 8),
        new("complex128", typeof(Complex), 16),
        new("string", typeof(string), 0),
        new("bfloat16", null, 2),
        new("float8e4m3fn", null, 1),
        new("float8e5m2", null, 1),
        new("complex64", null, 8),
    ];

    public static Array Create(string route, string dtype, int[] shape)
    {
        var element = Array.Find(Elements, element => element.Dtype == dtype);
        var count = 1;
        foreach (var size in shape)
        {
            count = checked(count * size);
        }
        return (route, element) switch
        {
            ("bytes", { Size: > 0 }) => new byte[checked(count * element.Size)],
            ("nested", { Type: { } type }) when shape.Length > 0 => Array.CreateInstance(type, shape),
            ("array", { Type: { } type }) => Array.CreateInstance(type, count),
            _ => throw new UnsupportedException($"C# has no {route} buffer of {dtype} with rank {shape.Length}"),
        };
    }

    public static string DtypeOf(Array array) => ElementOf(array).Dtype;

    public static int[] ShapeOf(Array array)
    {
        var shape = new int[array.Rank];
        for (var i = 0; i < shape.Length; i++)
        {
            shape[i] = array.GetLength(i);
        }
        return shape;
    }

    /// <summary>The memory of an array of numbers, whatever its rank.</summary>
    public static Span<byte> BytesOf(Array array) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetArrayDataReference(array), array.Length * ElementOf(array).Size);

    /// <summary>The elements of an array of strings, whatever its rank.</summary>
    public static Span<string?> StringsOf(Array array) => MemoryMarshal.CreateSpan(
        ref Unsafe.As<byte, string?>(ref MemoryMarshal.GetArrayDataReference(array)), array.Length);

    public static bool AreEqual(Array one, Array other) => DtypeOf(one) == "string"
        ? StringsOf(one).SequenceEqual(StringsOf(other), StringComparer.Ordinal)
        : BytesOf(one).SequenceEqual(BytesOf(other));

    public static void Scribble(Array array)
    {
        if (DtypeOf(array) == "string")
        {
            StringsOf(array).Fill(((char)Junk).ToString());
        }
        else
        {
            BytesOf(array).Fill(Junk);
        }
    }

    private static Element ElementOf(Array array) =>
        Array.Find(Elements, element => element.Type == array.GetType().GetElementType())
        ?? throw new ArgumentException($"{array.GetType()} is not an array of a tensor's elements");
}
