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

const garbageLimit = 256 << 20

var timedOps = []string{"write", "invoke", "read", "run", "call"}

// Requests without a thread of their own all come from the main one.
func init() { runtime.LockOSThread() }

// Adapter turns requests into calls on one binding.
//
// Its functions return Refused for the binding's errors and Unsupported for missing calls. Any
// other error is the driver's own. Several threads may call them at once, each for an interpreter
// of its own.
type Adapter struct {
	// Module is the binding's module path. A panic inside it is the binding's.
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
	folder     folder
	state      *caseState
	process    processState
	usesFolder bool
	skipping   bool
}

// Serve answers requests until stdin closes.
func Serve(adapter Adapter) {
	// Garbage is collected when a case asks and when it ends, so that verdicts do not hang on timing.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(garbageLimit)

	s := server{Adapter: adapter, folder: newFolder(""), state: newCaseState(), process: currentProcess()}
	defer func() {
		// A spare driver has a folder of the same name as the one at work.
		if s.usesFolder {
			s.folder.remove()
		}
	}()
	input := bufio.NewReaderSize(os.Stdin, 1<<16)
	for {
		line, err := input.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		text, err := json.Marshal(s.answerLine(line))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("\n@@tflc %s\n", text)
	}
}

func (s *server) answerLine(line []byte) (reply map[string]any) {
	r := &Request{}
	switch err := json.Unmarshal(line, r); {
	case s.skipping && r.Op != "end":
		reply = r.finish(Unsupported("an earlier request of this case was not run"))
	case err != nil:
		reply = r.finish(err)
	case r.Thread != "":
		s.state.onThread(r.Thread, func() { reply = s.answer(r) })
	default:
		reply = s.answer(r)
	}
	s.skipping = r.Op != "end" && (reply["status"] == "unsupported" || reply["status"] == "error")
	reply["n"] = r.N
	return reply
}

func (s *server) answer(r *Request) map[string]any {
	r.Reply, r.state = map[string]any{}, s.state
	if r.Watch {
		r.nameInputs()
	}
	reply := r.finish(s.recovering(func() error { return s.dispatch(r) }))
	changes := r.changedBuffers()
	if r.Op == "end" {
		changes = s.process.changes()
	}
	if changes != nil {
		reply["changed"] = changes
	}
	return reply
}

// finish gives the reply for a request that has ended so.
func (r *Request) finish(err error) map[string]any {
	if err != nil {
		r.Reply = map[string]any{"message": err.Error()}
	}
	if errors.Is(err, errNoInterpreter) {
		r.Reply["no_interpreter"] = true
	}
	if errors.As(err, &panicked{}) {
		r.Reply["panic"] = true
	}
	if r.guards != nil {
		r.Reply["guards"] = bytes.Join(r.guards, nil)
	}
	r.Reply["status"] = statusOf(err)
	return r.Reply
}

func (s *server) dispatch(r *Request) error {
	switch r.Op {
	case "hello":
		s.folder = newFolder(r.Folder)
		r.Reply["hello"] = s.hello()
	case "echo":
		r.echo()
	case "plant":
		plantFile()
	case "collect":
		collect()
		r.Reply["memory"] = memory()
	case "recall":
		r.recall()
	case "scribble":
		r.scribble()
	case "together":
		r.Reply["lanes"] = s.together(r.Lanes)
	case "file":
		s.usesFolder = true
		return s.folder.change(r)
	case "end":
		s.state = newCaseState()
		r.state.endThreads()
		for _, interpreter := range r.state.interpreters.all() {
			interpreter.end()
		}
		runtime.GC()
		s.usesFolder = false
		return s.folder.remove()
	default:
		return s.dispatchDeclared(r)
	}
	return nil
}

func (s *server) dispatchDeclared(r *Request) error {
	interpreter := s.state.interpreters.get(r.On)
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
	case slices.Contains(timedOps, r.Op):
		start := time.Now()
		err := interpreter.Answer(r)
		r.Reply["seconds"] = (time.Since(start) - r.ownTime).Seconds()
		return err
	default:
		return interpreter.Answer(r)
	}
}

func (s *server) hello() Hello {
	hello := s.Hello
	hello.Protocol, hello.Library = 1, os.Getenv("TFLITE_C_LIBRARY")
	hello.Extensions = extensions()
	if s.folder != "" {
		hello.Remote, hello.Platform = true, runtime.GOOS+"-"+runtime.GOARCH
	}
	build, _ := debug.ReadBuildInfo()
	for _, module := range build.Deps {
		if module.Path == s.Module && module.Replace == nil {
			hello.BindingVersion = strings.TrimPrefix(module.Version, "v")
		}
	}
	return hello
}

func (s *server) open(r *Request) (err error) {
	r.Model = s.folder.modelPath(r)
	opened := &interpreter{modelHold: r.Hold}
	if shared := s.state.interpreters.get(r.Share); shared != nil {
		r.Shared = shared.Subject
		opened.share(shared.find("model"))
	} else if r.Source == "bytes" {
		if r.ModelBytes, err = os.ReadFile(r.Model); err != nil {
			return err
		}
		r.hold(r.Hold, r.ModelBytes)
	}
	// Leak cases open one name again and again.
	if earlier := s.state.interpreters.get(r.On); earlier != nil {
		earlier.end()
	}
	s.state.interpreters.set(r.On, opened)
	opened.Subject, err = s.Open(r)
	return err
}
