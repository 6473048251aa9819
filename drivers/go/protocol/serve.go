package protocol

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

const (
	// raceDelay lets an invoke get under way before the interpreter is closed.
	raceDelay    = 5 * time.Millisecond
	garbageLimit = 256 << 20
)

// Adapter turns requests into calls on one binding.
//
// Its functions return Refused for the binding's errors and Unsupported for missing calls. Any
// other error is the driver's own.
type Adapter struct {
	// Module is the binding's module path. A panic inside it is a refusal.
	Module string
	Hello  Hello
	// Open makes an interpreter, and tells Request.Own how to delete each object that it makes.
	// It returns a Subject along with an error if the binding leaves its caller with one.
	Open func(*Request) (Subject, error)
	// Version is needed if Hello declares that op.
	Version func() string
}

// Subject is one interpreter.
type Subject interface {
	// Answer is given each declared op on an interpreter but for close and race, which need only
	// what Open gave to Request.Own. It is given release only to drop the binding's interpreter.
	Answer(*Request) error
}

type server struct {
	Adapter
	state    *caseState
	skipping bool
}

// Serve answers requests until stdin closes.
func Serve(adapter Adapter) {
	// Garbage is collected when a case asks and when it ends, so that verdicts do not hang on timing.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(garbageLimit)

	s := server{Adapter: adapter, state: newCaseState()}
	input := bufio.NewReaderSize(os.Stdin, 1<<16)
	for {
		line, err := input.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		text, err := json.Marshal(s.answer(line))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("\n@@tflc %s\n", text)
	}
}

func (s *server) answer(line []byte) map[string]any {
	r := &Request{Reply: map[string]any{}, state: s.state}
	err := json.Unmarshal(line, r)
	if s.skipping && r.Op != "end" {
		err = Unsupported("an earlier request of this case was not run")
	} else if err == nil {
		err = s.recovering(func() error { return s.dispatch(r) })
	}

	status := statusOf(err)
	s.skipping = r.Op != "end" && (status == "unsupported" || status == "error")
	if err != nil {
		r.Reply = map[string]any{"message": err.Error()}
	}
	if errors.Is(err, errNoInterpreter) {
		r.Reply["no_interpreter"] = true
	}
	if r.guards != nil {
		r.Reply["guards"] = bytes.Join(r.guards, nil)
	}
	r.Reply["n"], r.Reply["status"] = r.N, status
	return r.Reply
}

func (s *server) dispatch(r *Request) error {
	switch r.Op {
	case "hello":
		r.Reply["hello"] = s.hello()
	case "echo":
		r.echo()
	case "collect":
		collect()
	case "recall":
		r.recall()
	case "scribble":
		r.scribble()
	case "end":
		s.state = newCaseState()
		for _, interpreter := range r.state.interpreters {
			interpreter.end()
		}
		runtime.GC()
	default:
		return s.dispatchDeclared(r)
	}
	return nil
}

func (s *server) dispatchDeclared(r *Request) error {
	interpreter := s.state.interpreters[r.On]
	switch {
	case !slices.Contains(s.Hello.Ops, r.Op):
		return Unsupported("the binding has no call for %s", r.Op)
	case r.Op == "version":
		r.Reply["version"] = s.Version()
		return nil
	case r.Op == "open":
		return s.open(r)
	case interpreter == nil || interpreter.Subject == nil:
		return errNoInterpreter
	case r.Op == "release":
		return interpreter.release(r)
	case r.Op == "close":
		interpreter.delete("interpreter")
		return nil
	case r.Op == "race":
		return s.race(interpreter)
	default:
		return interpreter.Answer(r)
	}
}

func (s *server) hello() Hello {
	hello := s.Hello
	hello.Protocol, hello.Library = 1, os.Getenv("TFLITE_C_LIBRARY")
	build, _ := debug.ReadBuildInfo()
	for _, module := range build.Deps {
		if module.Path == s.Module && module.Replace == nil {
			hello.BindingVersion = strings.TrimPrefix(module.Version, "v")
		}
	}
	return hello
}

func (s *server) open(r *Request) (err error) {
	opened := &interpreter{modelHold: r.Hold}
	if shared := s.state.interpreters[r.Share]; shared != nil {
		r.Shared = shared.Subject
		opened.share(shared.find("model"))
	} else if r.Source == "bytes" {
		if r.ModelBytes, err = os.ReadFile(r.Model); err != nil {
			return err
		}
		r.hold(r.Hold, r.ModelBytes)
	}
	// Leak cases open one name again and again.
	if earlier := s.state.interpreters[r.On]; earlier != nil {
		earlier.end()
	}
	s.state.interpreters[r.On] = opened
	opened.Subject, err = s.Open(r)
	return err
}

func (s *server) race(subject *interpreter) error {
	allowingRefusal := func(call func() error) error {
		if err := s.recovering(call); statusOf(err) != "refused" {
			return err
		}
		return nil
	}
	started, invoked := make(chan struct{}), make(chan error)
	go func() {
		invoke := &Request{Op: "invoke", state: s.state}
		close(started)
		invoked <- allowingRefusal(func() error { return subject.Answer(invoke) })
	}()
	<-started
	time.Sleep(raceDelay)
	closed := allowingRefusal(func() error {
		subject.delete("interpreter")
		return nil
	})
	return errors.Join(closed, <-invoked)
}
