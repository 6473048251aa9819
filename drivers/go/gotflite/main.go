// The driver for github.com/mattn/go-tflite.
package main

// #include <tensorflow/lite/c/c_api.h>
import "C"

import (
	"strings"

	"driver/protocol"

	"github.com/mattn/go-tflite"
	"github.com/mattn/go-tflite/delegates"
)

// newXNNPACK is nil unless the C library has that delegate.
var newXNNPACK func(threads int32) delegates.Delegater

func main() {
	protocol.Serve(protocol.Adapter{
		Module: "github.com/mattn/go-tflite",
		Open:   open,
		Hello: protocol.Hello{
			Binding: "go-tflite",
			// The binding has no call for this, but cases for newer runtimes need it.
			RuntimeVersion: C.GoString(C.TfLiteVersion()),
			Ops: []string{"open", "release", "close", "counts", "handle", "info", "resize",
				"allocate", "invoke", "reset", "write", "read", "race"},
			Routes: []string{"array", "bytes", "view"},
			// The README writes an input through Float32s(), so the getters are meant to be views.
			RouteFeatures: map[string][]string{
				"array": {"results-are-views", "typed-results"},
				"view":  {"typed-results"},
			},
			Notes: "array is the typed setters and getters; bytes is CopyFromBuffer and CopyToBuffer; " +
				"view writes through the getters, as the README does.",
		},
	})
}

type subject struct {
	interpreter *tflite.Interpreter
	model       *tflite.Model
	options     *tflite.InterpreterOptions
	reported    []string
}

func open(r *protocol.Request) (protocol.Subject, error) {
	xnnpack := r.XNNPACK != nil && *r.XNNPACK
	if xnnpack && newXNNPACK == nil {
		return nil, protocol.Unsupported("the C library has no XNNPACK delegate")
	}
	s := &subject{}
	if shared, ok := r.Shared.(*subject); ok {
		s.model = shared.model
	} else if r.Source == "bytes" {
		s.model = tflite.NewModel(r.ModelBytes)
	} else {
		s.model = tflite.NewModelFromFile(r.Model)
	}
	if s.model == nil {
		return nil, protocol.Refused("the model is nil")
	}
	r.Own("model", s.model.Delete)

	if r.Threads != nil || xnnpack {
		s.options = tflite.NewInterpreterOptions()
		r.Own("options", s.options.Delete)
		s.options.SetErrorReporter(func(text string, _ any) { s.reported = append(s.reported, text) }, nil)
	}
	var threads int32
	if r.Threads != nil {
		s.options.SetNumThread(*r.Threads)
		threads = int32(*r.Threads)
	}
	if xnnpack {
		delegate := newXNNPACK(threads)
		r.Own("delegate", delegate.Delete)
		s.options.AddDelegate(delegate)
	}
	s.interpreter = tflite.NewInterpreter(s.model, s.options)
	r.Own("interpreter", s.interpreter.Delete)
	if s.interpreter == nil {
		return s, s.refusal("the interpreter is nil")
	}
	return s, nil
}

func (s *subject) Answer(r *protocol.Request) error {
	switch r.Op {
	case "release":
		s.interpreter = nil
		return nil
	case "counts":
		r.Reply["inputs"] = s.interpreter.GetInputTensorCount()
		r.Reply["outputs"] = s.interpreter.GetOutputTensorCount()
		return nil
	case "resize":
		dims, fits := r.Shape32()
		if r.Strict || !fits {
			return protocol.Unsupported("the binding has no strict resize, and takes int32 dimensions")
		}
		return s.check(s.interpreter.ResizeInputTensor(r.Input, dims))
	case "allocate":
		return s.check(s.interpreter.AllocateTensors())
	case "invoke":
		return s.check(s.interpreter.Invoke())
	case "reset":
		return s.check(s.interpreter.ResetVariableTensors())
	default:
		return s.answerOnTensor(r)
	}
}

func (s *subject) check(status tflite.Status) error {
	if status == tflite.OK {
		return nil
	}
	return s.refusal(status.String())
}

func (s *subject) refusal(cause string) error {
	text := strings.Join(append(s.reported, cause), "\n")
	s.reported = nil
	return protocol.Refused("%s", text)
}
