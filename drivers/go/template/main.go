// A tflite-conformance driver. Fill in each TODO with calls on your binding.
//
// Check nothing and repair nothing: pass on what the request gives, however wrong. Return
// protocol.Refused for the binding's errors, and protocol.Unsupported where it has no public call.
// Never refuse for the binding: where it gives a plain slice, a position past its end is Unsupported.
package main

import "driver/protocol"

func main() {
	protocol.Serve(protocol.Adapter{
		Module: "example.com/your/binding", // TODO
		Open:   open,
		Hello: protocol.Hello{
			Binding: "my-binding", // TODO
			// TODO: add the other ops that the binding has calls for, such as info and resize.
			Ops:    []string{"open", "release", "close", "allocate", "write", "invoke", "read"},
			Routes: []string{"array"},
			// TODO: declare what the binding's docs rule out, each with its source. For example:
			//
			//	{What: "element-types", Types: []string{"float16"}, Source: "README, Supported types"}
			//	{Misuse: "use-after-close", Source: "Delete: the interpreter must not be used again"}
			Limits:        []protocol.Limit{},
			Preconditions: []protocol.Misuse{},
		},
	})
}

// subject is one interpreter. TODO: keep the binding's objects here.
type subject struct{}

func open(r *protocol.Request) (protocol.Subject, error) {
	// TODO: load the path r.Model, or r.ModelBytes if r.Source is "bytes". Honour r.Threads,
	// r.XNNPACK and r.Shared, or return Unsupported when they are set. Say how to delete each object:
	//
	//	r.Own("model", model.Delete)
	//	r.Own("interpreter", interpreter.Delete)
	return &subject{}, protocol.Unsupported("opening %s is not written yet", r.Model)
}

func (s *subject) Answer(r *protocol.Request) error {
	switch r.Op {
	case "release":
		// TODO: drop the reference to the binding's interpreter, without closing it.
	case "allocate", "invoke":
		// TODO
	case "write":
		// TODO: give r.Slice(r.Buffer), such as a []float32, to the tensor r.Target.
	case "read":
		// TODO: get a slice of r.Dtype from the tensor r.Target, or fill r.Slice(*r.Into). Then:
		//
		//	r.Reply["tensor"] = r.Result(r.Wanted, slice)
	}
	return protocol.Unsupported("%s is not written yet", r.Op)
}
