package protocol

import (
	"fmt"
	"log"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

// recovering turns a panic into an error. A crash in native code is no panic, and ends the process.
func (s *server) recovering(call func() error) (err error) {
	defer func() {
		cause := recover()
		if known, ok := cause.(outcome); ok {
			err = known
		} else if isUndefined(cause) {
			panic(cause)
		} else if cause != nil && panickedIn(s.Module) {
			log.Printf("panic: %v\n%s", cause, debug.Stack())
			err = panicked{Refused("panic: %v", cause)}
		} else if cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return call()
}

// isUndefined tells a fault at a stray address, or a breach of cgo's rules on pointers. Go can recover
// from both, but they are crashes.
func isUndefined(cause any) bool {
	err, isRuntimes := cause.(runtime.Error)
	_, hasAddress := cause.(interface{ Addr() uintptr })
	return isRuntimes && (hasAddress || strings.Contains(err.Error(), "cgo "))
}

// panickedIn tells whether the module's code, and not the driver's, is nearest to the panic that is
// being recovered. The driver's is nearer when the binding has called it back.
func panickedIn(module string) bool {
	loop := reflect.TypeFor[server]().PkgPath()
	callers := make([]uintptr, 128)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	pastRecovery := false
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch path := packageOf(frame.Function); {
		case !pastRecovery:
			pastRecovery = frame.Function == "runtime.gopanic"
		case path == "main" || path == loop:
			return false
		case path == module || strings.HasPrefix(path, module+"/"):
			return true
		}
	}
	return false
}

// packageOf takes a name such as "example.com/lib%2ev2.(*T).Run", where %2e stands for a dot.
func packageOf(function string) string {
	lastElement := strings.LastIndex(function, "/") + 1
	name, _, _ := strings.Cut(function[lastElement:], ".")
	return function[:lastElement] + strings.ReplaceAll(name, "%2e", ".")
}
