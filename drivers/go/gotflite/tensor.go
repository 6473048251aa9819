package main

import (
	"cmp"
	"strings"

	"driver/protocol"

	"github.com/mattn/go-tflite"
)

type tensor = tflite.Tensor

// typedRoutes has the element types that the binding has a setter and a getter for.
var typedRoutes = map[string]func(*tensor, *protocol.Request) error{
	"float32": typed((*tensor).SetFloat32s, (*tensor).Float32s),
	"uint8":   typed((*tensor).SetUint8s, (*tensor).UInt8s),
	"int8":    typed((*tensor).SetInt8s, (*tensor).Int8s),
	"int16":   typed((*tensor).SetInt16s, (*tensor).Int16s),
	"int32":   typed((*tensor).SetInt32s, (*tensor).Int32s),
	"int64":   typed((*tensor).SetInt64s, (*tensor).Int64s),
	"string":  typed(setStrings, getStrings),
}

func (s *subject) answerOnTensor(r *protocol.Request) error {
	var t *tensor
	switch {
	case r.Target.Input != nil:
		t = s.interpreter.GetInputTensor(*r.Target.Input)
	case r.Target.Output != nil:
		t = s.interpreter.GetOutputTensor(*r.Target.Output)
	case r.Target.Handle != nil:
		t = r.Handle().(*tensor)
	default:
		return protocol.Unsupported("the binding reaches only inputs and outputs")
	}

	switch {
	case t == nil:
		return s.refusal("the tensor is nil")
	case r.Op == "handle":
		return r.KeepHandle(t)
	case r.Op == "info":
		return r.ReplyInfo(map[string]func() any{
			"name":       func() any { return t.Name() },
			"dtype":      func() any { return strings.ToLower(t.Type().String()) },
			"shape":      func() any { return t.Shape() },
			"nbytes":     func() any { return t.ByteSize() },
			"scale":      func() any { return t.QuantizationParams().Scale },
			"zero_point": func() any { return t.QuantizationParams().ZeroPoint },
		})
	case r.Dequantize:
		return protocol.Unsupported("the binding does not dequantize")
	case r.Route == "bytes":
		return s.copyBytes(t, r)
	case r.Into != nil:
		return protocol.Unsupported("no typed call fills the caller's slice")
	case r.Buffer.Dtype == "string" && len(r.Buffer.Shape) != 1:
		return protocol.Unsupported("the binding writes strings only as a vector")
	}
	dtype := cmp.Or(r.Buffer.Dtype, r.Dtype)
	if transfer, ok := typedRoutes[dtype]; ok {
		return transfer(t, r)
	}
	return protocol.Unsupported("the binding has no typed call for %s", dtype)
}

func (s *subject) copyBytes(t *tensor, r *protocol.Request) error {
	if r.Op == "write" {
		return s.check(t.CopyFromBuffer(r.Slice(r.Buffer)))
	}
	if r.Into == nil {
		r.Into = &protocol.Tensor{Dtype: r.Dtype, Data: make([]byte, t.ByteSize())}
	}
	slice := r.Slice(*r.Into)
	if err := s.check(t.CopyToBuffer(slice)); err != nil {
		return err
	}
	r.Reply["tensor"] = r.Result(r.Wanted, slice)
	return nil
}

func typed[T any](set func(*tensor, []T) error, get func(*tensor) []T) func(*tensor, *protocol.Request) error {
	return func(t *tensor, r *protocol.Request) error {
		var given []T
		if r.Op == "write" {
			given = r.Slice(r.Buffer).([]T)
			// GetString gives copies, so strings have no view to write through.
			if r.Route != "view" || r.Buffer.Dtype == "string" {
				return refusalOf(set(t, given))
			}
		}
		// Nil is the getters' error value, but also Go's empty slice.
		slice := get(t)
		if slice == nil && t.ByteSize() != 0 {
			return protocol.Refused("the slice is nil")
		}
		if r.Op == "write" {
			copy(slice, given)
		} else {
			r.Reply["tensor"] = r.Result(r.Wanted, slice)
		}
		return nil
	}
}

func refusalOf(err error) error {
	if err != nil {
		return protocol.Refused("%v", err)
	}
	return nil
}

func setStrings(t *tensor, texts []string) error {
	var buffer tflite.DynamicBuffer
	for _, text := range texts {
		buffer.AddString(text)
	}
	buffer.WriteToTensorAsVector(t)
	return nil
}

func getStrings(t *tensor) []string {
	count := 1
	for _, size := range t.Shape() {
		count *= size
	}
	texts := make([]string, count)
	for i := range texts {
		texts[i] = t.GetString(i)
	}
	return texts
}
