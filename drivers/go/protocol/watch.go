package protocol

// extern char **environ;
// static char *variable(int at) { return environ ? environ[at] : 0; }
import "C"

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// change is something that the binding has changed, and that is not its own.
type change struct {
	What   string `json:"what"`
	Detail string `json:"detail,omitempty"`
}

type watchedSlice struct {
	name   string
	slice  any
	before []byte
}

// nameInputs marks the buffers that the binding is only to read.
func (r *Request) nameInputs() {
	r.Buffer.watchedAs = "the input"
	for i := range r.Inputs.List {
		r.Inputs.List[i].watchedAs = fmt.Sprint("input ", i)
	}
	for name, input := range r.Inputs.Map {
		input.watchedAs = "input " + name
		r.Inputs.Map[name] = input
	}
}

func (r *Request) changedBuffers() (changes []change) {
	for _, watched := range r.watched {
		if !bytes.Equal(watched.before, contents(watched.slice)) {
			changes = append(changes, change{"buffer", watched.name})
		}
	}
	return changes
}

func contents(slice any) []byte {
	if texts, ok := slice.([]string); ok {
		return fmt.Appendf(nil, "%q", texts)
	}
	return bytes.Clone(memoryOf(slice))
}

// Variables, since the compiler would work constants out in advance.
var one, small, least = 1.0, 1e-30, 5e-324

type processState struct {
	folder      string
	roundings   [4]bool
	environment map[string]string
}

func currentProcess() processState {
	folder, _ := os.Getwd() // It is empty if it has been removed.
	// os.Environ does not see what native code sets.
	environment := map[string]string{}
	for at := C.int(0); C.variable(at) != nil; at++ {
		entry := C.GoString(C.variable(at))
		name, _, _ := strings.Cut(entry, "=")
		environment[name] = entry
	}
	roundings := [4]bool{least*one != 0, one+small == one, one-small == one, -one-small == -one}
	return processState{folder, roundings, environment}
}

// changes are those since the last call.
func (p *processState) changes() (changes []change) {
	before := *p
	*p = currentProcess()
	if p.folder != before.folder {
		changes = append(changes, change{What: "working folder"})
	}
	if p.roundings != before.roundings {
		changes = append(changes, change{What: "floating-point mode"})
	}
	differing := maps.Clone(before.environment)
	maps.Copy(differing, p.environment)
	maps.DeleteFunc(differing, func(name, _ string) bool { return before.environment[name] == p.environment[name] })
	if len(differing) > 0 {
		// The values may be secrets.
		changes = append(changes, change{"environment", strings.Join(slices.Sorted(maps.Keys(differing)), ", ")})
	}
	return changes
}
