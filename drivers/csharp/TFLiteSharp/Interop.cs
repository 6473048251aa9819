using System.Runtime.InteropServices;

namespace TFLite;

/// <summary>The element types that the binding names.</summary>
internal enum DataType
{
    FLOAT32 = 1,
    INT32 = 2,
    UINT8 = 3,
    INT64 = 4,
}

/// <summary>
/// Stands in for the binding's native wrapper, with the C API. It checks nothing of its own, and
/// passes each failure of the runtime on as a null pointer, the only way that the calls have.
/// </summary>
internal static class Interop
{
    internal static class TFLite
    {
        public const string Library = "tensorflowlite_c";

        public static nint TFLiteFlatBufferModelBuildFromFile(string path) => TfLiteModelCreateFromFile(path);

        public static nint TFLiteBuilderInterpreterBuilder(ref nint model) => TfLiteInterpreterCreate(model, 0);

        /// <summary>Does nothing, since it is not told of which interpreter.</summary>
        public static void TFLiteInterpreterSetNumThreads(int _)
        {
        }

        public static nint TFLiteInterpreterRun(ref nint interpreter, nint values, int length, int dataType)
        {
            nuint elementSize = (DataType)dataType switch
            {
                DataType.UINT8 => 1,
                DataType.INT64 => 8,
                _ => 4,
            };
            var size = (nuint)length * elementSize;
            var succeeded = TfLiteInterpreterAllocateTensors(interpreter) == 0
                && TfLiteTensorCopyFromBuffer(TfLiteInterpreterGetInputTensor(interpreter, 0), values, size) == 0
                && TfLiteInterpreterInvoke(interpreter) == 0;
            return succeeded ? TfLiteTensorData(TfLiteInterpreterGetOutputTensor(interpreter, 0)) : 0;
        }

        public static string? RuntimeVersion() => Marshal.PtrToStringUTF8(TfLiteVersion());

        [DllImport(Library)]
        private static extern nint TfLiteVersion();

        [DllImport(Library)]
        private static extern nint TfLiteModelCreateFromFile([MarshalAs(UnmanagedType.LPUTF8Str)] string path);

        [DllImport(Library)]
        private static extern nint TfLiteInterpreterCreate(nint model, nint options);

        [DllImport(Library)]
        private static extern int TfLiteInterpreterAllocateTensors(nint interpreter);

        [DllImport(Library)]
        private static extern int TfLiteInterpreterInvoke(nint interpreter);

        [DllImport(Library)]
        private static extern nint TfLiteInterpreterGetInputTensor(nint interpreter, int position);

        [DllImport(Library)]
        private static extern nint TfLiteInterpreterGetOutputTensor(nint interpreter, int position);

        [DllImport(Library)]
        private static extern int TfLiteTensorCopyFromBuffer(nint tensor, nint values, nuint size);

        [DllImport(Library)]
        private static extern nint TfLiteTensorData(nint tensor);
    }
}
