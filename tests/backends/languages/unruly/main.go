// A binding that changes its input, panics as it allocates, and reads stray memory as it invokes.
// The standard library's `slices` stands in for its module.
package main

import (
	"driver/protocol"
	"runtime/debug"
	"slices"
	"unsafe"
)

type unruly struct{}

func main() {
	protocol.Serve(protocol.Adapter{
		Module: "slices",
		Hello:  protocol.Hello{Binding: "unruly", Ops: []string{"open", "write", "allocate", "invoke"}, Routes: []string{"array"}},
		Open:   func(*protocol.Request) (protocol.Subject, error) { return unruly{}, nil },
	})
}

func unrulyRefusal() { _ = slices.Repeat([]int{1}, -1) }

func (unruly) Answer(r *protocol.Request) error {
	switch r.Op {
	case "write":
		r.Slice(r.Buffer).([]float32)[0] = 1
	case "allocate":
		unrulyRefusal()
	case "invoke":
		debug.SetPanicOnFault(true)
		r.Reply["position"] = slices.Index(unsafe.Slice((*int)(unsafe.Add(nil, 8192)), 1), 1)
	}
	return nil
}
