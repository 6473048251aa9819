package protocol

// caseState is all that a case has given a name to.
type caseState struct {
	interpreters table[*interpreter]
	handles      table[any]
	held         table[heldSlice]
	threads      map[string]chan func()
}

type heldSlice struct {
	slice any
	route string
}

func newCaseState() *caseState {
	return &caseState{threads: map[string]chan func(){}}
}

// KeepHandle answers a handle request with the binding's tensor object.
func (r *Request) KeepHandle(tensor any) error {
	r.state.handles.set(r.Name, tensor)
	return nil
}

// Handle is the kept tensor object that the request's target names.
func (r *Request) Handle() any {
	return r.state.handles.get(*r.Target.Handle)
}

func (r *Request) hold(name string, slice any) {
	if name != "" {
		r.state.held.set(name, heldSlice{slice, r.Route})
	}
}

func (r *Request) recall() {
	held := r.state.held.get(r.Name)
	r.Reply["tensor"] = encode(held.slice, held.route)
}

func (r *Request) scribble() {
	slice := r.state.held.get(r.Name).slice
	if strings, ok := slice.([]string); ok {
		for i := range strings {
			strings[i] = string([]byte{junk})
		}
	} else {
		fillWithJunk(memoryOf(slice))
	}
}
