package protocol

import (
	"slices"
	"sync/atomic"
)

// interpreter is a Subject, with the objects that its user has to delete.
type interpreter struct {
	Subject
	modelHold string
	objects   []*owned
}

type owned struct {
	what    string
	delete  func()
	deleted bool
	// users counts the interpreters that share a model.
	users atomic.Int32
}

// Own says how to delete an object that Open made: "model", "options", "interpreter", or any other.
// Release and close make this call each time that they are asked to, however wrong that is. The
// end of a case deletes what is left, the newest first.
func (r *Request) Own(what string, delete func()) {
	if opened := r.state.interpreters.get(r.On); opened.find(what) == nil {
		opened.share(&owned{what: what, delete: delete})
	}
}

func (i *interpreter) share(object *owned) {
	if object != nil {
		object.users.Add(1)
		i.objects = append(i.objects, object)
	}
}

func (i *interpreter) find(what string) *owned {
	for _, object := range i.objects {
		if object.what == what {
			return object
		}
	}
	return nil
}

func (i *interpreter) delete(what string) {
	if object := i.find(what); object != nil {
		object.deleted = true
		object.delete()
	}
}

func (i *interpreter) release(r *Request) error {
	switch r.What {
	case "model", "options":
		i.delete(r.What)
	case "bytes":
		r.state.held.remove(i.modelHold)
	case "interpreter":
		i.objects = slices.DeleteFunc(i.objects, func(object *owned) bool { return object.what == r.What })
		return i.Answer(r)
	default:
		return Unsupported("cannot release %s", r.What)
	}
	return nil
}

func (i *interpreter) end() {
	for _, object := range slices.Backward(i.objects) {
		if object.users.Add(-1) == 0 && !object.deleted {
			object.delete()
		}
	}
}
