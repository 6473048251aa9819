// What a program for go-tflite may need, beside go.go.
package helpers

import "github.com/mattn/go-tflite"

func ok(status tflite.Status) {
	if status != tflite.OK {
		panic(status.String() + reported)
	}
}

func report(text string, _ any) {
	reported += "\n" + text
}

func copyOut(tensor *tflite.Tensor) []byte {
	data := make([]byte, tensor.ByteSize())
	ok(tensor.CopyToBuffer(data))
	return data
}

func setStrings(tensor *tflite.Tensor, texts []string) {
	var buffer tflite.DynamicBuffer
	for _, text := range texts {
		buffer.AddString(text)
	}
	buffer.WriteToTensorAsVector(tensor)
}

func getStrings(tensor *tflite.Tensor) []string {
	count := 1
	for _, size := range tensor.Shape() {
		count *= size
	}
	texts := make([]string, count)
	for i := range texts {
		texts[i] = tensor.GetString(i)
	}
	return texts
}
