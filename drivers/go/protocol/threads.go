package protocol

import (
	"errors"
	"runtime"
	"sync"
	"time"
)

// raceDelay lets an invoke get under way before the interpreter is closed.
const raceDelay = 5 * time.Millisecond

// goOnOwnThread gives the call a thread of the system, which ends with it.
func goOnOwnThread(call func()) {
	go func() {
		runtime.LockOSThread()
		call()
	}()
}

// onThread makes the call on the thread of that name, and waits for it.
func (c *caseState) onThread(name string, call func()) {
	calls, started := c.threads[name]
	if !started {
		calls = make(chan func())
		c.threads[name] = calls
		goOnOwnThread(func() {
			for next := range calls {
				next()
			}
		})
	}
	done := make(chan struct{})
	calls <- func() {
		defer close(done)
		call()
	}
	<-done
}

func (c *caseState) endThreads() {
	for _, calls := range c.threads {
		close(calls)
	}
}

// together runs each lane on a new thread, up to its first reply that is not ok.
func (s *server) together(lanes [][]*Request) [][]map[string]any {
	replies := make([][]map[string]any, len(lanes))
	var starting, running sync.WaitGroup
	starting.Add(len(lanes))
	running.Add(len(lanes))
	for i, lane := range lanes {
		replies[i] = []map[string]any{}
		goOnOwnThread(func() {
			defer running.Done()
			starting.Done()
			starting.Wait()
			for _, r := range lane {
				reply := s.answer(r)
				if replies[i] = append(replies[i], reply); reply["status"] != "ok" {
					return
				}
			}
		})
	}
	running.Wait()
	return replies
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
