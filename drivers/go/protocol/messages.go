// Package protocol is the driver protocol of tflite-conformance, for any Go binding.
// A driver describes its binding in an Adapter and passes it to Serve.
package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Request has the keys of every op. Those that an op does not use are zero.
type Request struct {
	N      int
	Op     string
	On     string
	Thread string
	Lanes  [][]*Request
	Watch  bool
	Timed  bool

	Folder string
	Do     string
	Path   string
	To     string
	Data   []byte
	Offset int64

	// Model is the path to give the binding.
	Model    string
	Relative bool
	Source   string
	Share    string
	Threads  *int
	XNNPACK  *bool

	What   string
	Side   string
	Name   string
	Key    string
	Target Target
	Fields []string
	Input  int
	Shape  []int
	Strict bool

	Route   string
	Buffer  Tensor
	Inputs  ListOrMap[Tensor]
	Outputs ListOrMap[Wanted]
	Wanted

	// ModelBytes is the content of the model's file, if Source is "bytes".
	ModelBytes []byte `json:"-"`
	// Shared is the interpreter that Share names.
	Shared Subject `json:"-"`
	// Reply takes the keys that the op adds to "n" and "status".
	Reply map[string]any `json:"-"`

	state   *caseState
	guards  [][]byte
	watched []watchedSlice
	ownTime time.Duration
}

// Shape32 is Shape as int32 values, and whether they all fit.
func (r *Request) Shape32() (dims []int32, fits bool) {
	for _, size := range r.Shape {
		if int(int32(size)) != size {
			return nil, false
		}
		dims = append(dims, int32(size))
	}
	return dims, true
}

// ReplyInfo answers an info request, from a call for each field that the binding can give.
func (r *Request) ReplyInfo(calls map[string]func() any) error {
	info := map[string]any{}
	for _, field := range r.Fields {
		if call, ok := calls[field]; ok {
			info[field] = call()
		}
	}
	r.Reply["info"] = info
	return nil
}

// Target is a tensor. Exactly one field is set.
type Target struct {
	Input  *int
	Output *int
	Index  *int
	Handle *string
}

// Wanted says how the caller takes one result.
type Wanted struct {
	Position   int
	Dtype      string
	Into       *Tensor
	Hold       string
	Dequantize bool
}

// ListOrMap is a list in a run request, and a map in a call request.
type ListOrMap[T any] struct {
	List []T
	Map  map[string]T
}

// UnmarshalJSON implements json.Unmarshaler.
func (l *ListOrMap[T]) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, &l.List)
	}
	return json.Unmarshal(text, &l.Map)
}

// Hello describes the binding. Serve fills in Protocol, Library, BindingVersion and the last three.
type Hello struct {
	Protocol       int      `json:"protocol"`
	Binding        string   `json:"binding"`
	BindingVersion string   `json:"binding_version,omitempty"`
	RuntimeVersion string   `json:"runtime_version,omitempty"`
	Library        string   `json:"library,omitempty"`
	Ops            []string `json:"ops"`
	Routes         []string `json:"routes"`
	Features       []string `json:"features,omitempty"`
	Notes          string   `json:"notes,omitempty"`

	// RouteFeatures has the features that hold on some routes only.
	RouteFeatures map[string][]string `json:"route_features,omitempty"`
	Limits        []Limit             `json:"limits,omitempty"`
	Preconditions []Misuse            `json:"preconditions,omitempty"`
	Impossible    []Misuse            `json:"impossible,omitempty"`

	Extensions []string `json:"extensions"`
	Remote     bool     `json:"remote,omitempty"`
	Platform   string   `json:"platform,omitempty"`
}

// outcome is an error with a status other than "error".
type outcome struct{ status, message string }

func (o outcome) Error() string { return o.message }

// panicked is a refusal by a panic, which the runner does not take for a clean one.
type panicked struct{ error }

func (p panicked) Unwrap() error { return p.error }

// errNoInterpreter is the one refusal that is not the binding's own, and its reply says so.
var errNoInterpreter = Refused("the open was refused, and left no interpreter")

// Refused reports an error that the binding gave.
func Refused(format string, arguments ...any) error {
	return outcome{"refused", fmt.Sprintf(format, arguments...)}
}

// Unsupported reports that the binding has no public call for a request.
func Unsupported(format string, arguments ...any) error {
	return outcome{"unsupported", fmt.Sprintf(format, arguments...)}
}

func statusOf(err error) string {
	var known outcome
	switch {
	case err == nil:
		return "ok"
	case errors.As(err, &known):
		return known.status
	default:
		return "error"
	}
}
