package protocol

import (
	"os"
	"reflect"
	"time"
	"unsafe"
)

const (
	guardBytes  = 64
	junk        = 0xA5
	inlineBytes = 1 << 20
)

// Tensor is a tensor in its wire form.
type Tensor struct {
	Dtype   string
	Shape   []int
	Data    []byte
	File    string
	Strings [][]byte
	Layout  string
	Hold    string
	Reuse   string

	watchedAs string
}

var elementTypes = map[string]reflect.Type{
	"bool":       reflect.TypeFor[bool](),
	"int8":       reflect.TypeFor[int8](),
	"int16":      reflect.TypeFor[int16](),
	"int32":      reflect.TypeFor[int32](),
	"int64":      reflect.TypeFor[int64](),
	"uint8":      reflect.TypeFor[uint8](),
	"uint16":     reflect.TypeFor[uint16](),
	"uint32":     reflect.TypeFor[uint32](),
	"uint64":     reflect.TypeFor[uint64](),
	"float32":    reflect.TypeFor[float32](),
	"float64":    reflect.TypeFor[float64](),
	"complex64":  reflect.TypeFor[complex64](),
	"complex128": reflect.TypeFor[complex128](),
}

// Slice makes the caller's buffer, between guards: a []byte on the "bytes" route, and otherwise a
// flat slice of its element type, such as []float32 or []string. Where Go has no such buffer, it
// ends the request as unsupported.
func (r *Request) Slice(buffer Tensor) any {
	defer r.spentSince(time.Now())
	untyped := r.Route == "bytes"
	if !(buffer.Layout == "" || buffer.Layout == "window" || buffer.Layout == "unaligned" && untyped) {
		panic(Unsupported("a Go slice cannot be %s", buffer.Layout))
	}
	var slice any
	switch element, known := elementTypes[buffer.Dtype]; {
	case buffer.Dtype == "string" && !untyped:
		slice = convert[string](buffer.Strings)
	case buffer.Dtype != "string" && untyped:
		slice = r.guarded(buffer, reflect.TypeFor[byte]())
	case known:
		slice = r.guarded(buffer, element)
	default:
		panic(Unsupported("Go has no %s buffer of %s", r.Route, buffer.Dtype))
	}
	if buffer.Reuse != "" {
		held := r.state.held.get(buffer.Reuse).slice
		reflect.Copy(reflect.ValueOf(held), reflect.ValueOf(slice))
		slice = held
	}
	r.hold(buffer.Hold, slice)
	if buffer.watchedAs != "" {
		r.watched = append(r.watched, watchedSlice{buffer.watchedAs, slice, contents(slice)})
	}
	return slice
}

func (r *Request) guarded(buffer Tensor, element reflect.Type) any {
	data := buffer.Data
	if buffer.File != "" {
		data = must(os.ReadFile(buffer.File))
	}
	offset := 0
	if buffer.Layout == "unaligned" {
		offset = 1
	}
	// A block of words is aligned for every element type.
	size := offset + guardBytes + len(data) + guardBytes
	block := memoryOf(make([]uint64, (size+7)/8))[offset:size]
	before, after := block[:guardBytes], block[guardBytes+len(data):]
	fillWithJunk(before)
	copy(block[guardBytes:], data)
	fillWithJunk(after)
	r.guards = append(r.guards, before, after)

	count := len(data) / int(element.Size())
	capacity := count
	if buffer.Layout == "window" {
		capacity += guardBytes / int(element.Size())
	}
	return reflect.SliceAt(element, unsafe.Pointer(&block[guardBytes]), capacity).Slice(0, count).Interface()
}

// Result encodes the slice that the binding returned or filled, and holds it if that is wanted.
func (r *Request) Result(wanted Wanted, slice any) map[string]any {
	defer r.spentSince(time.Now())
	r.hold(wanted.Hold, slice)
	return encode(slice, r.Route)
}

// spentSince keeps the loop's own work out of the binding's time.
func (r *Request) spentSince(start time.Time) {
	r.ownTime += time.Since(start)
}

// encode gives no shape, since a slice carries none.
func encode(slice any, route string) map[string]any {
	if strings, ok := slice.([]string); ok {
		return map[string]any{"dtype": "string", "strings": convert[[]byte](strings)}
	}
	tensor := map[string]any{}
	if route != "bytes" {
		tensor["dtype"] = reflect.TypeOf(slice).Elem().Name()
	}
	// A copy, so that a dangling slice crashes as it would for a user, and not in a system call.
	data := append([]byte{}, memoryOf(slice)...)
	if len(data) <= inlineBytes || scratch == "" {
		tensor["data"] = data
		return tensor
	}
	file := must(os.CreateTemp(scratch, ""))
	defer file.Close()
	must(file.Write(data))
	tensor["file"] = file.Name()
	return tensor
}

// echo passes numbers as bytes, since Go lacks some element types.
func (r *Request) echo() {
	if r.Buffer.Dtype != "string" {
		r.Route = "bytes"
	}
	slice := r.Slice(r.Buffer)
	if data, isRaw := slice.([]byte); isRaw && r.Timed {
		r.Reply["seconds"] = copySeconds(data)
	}
	tensor := encode(slice, r.Route)
	tensor["dtype"], tensor["shape"] = r.Buffer.Dtype, r.Buffer.Shape
	r.Reply["tensor"] = tensor
}

func copySeconds(data []byte) float64 {
	block := make([]byte, len(data))
	once := func() float64 {
		start := time.Now()
		copy(block, data)
		return time.Since(start).Seconds()
	}
	return min(once(), once(), once())
}

// memoryOf is the bytes behind a slice of numbers.
func memoryOf(slice any) []byte {
	value := reflect.ValueOf(slice)
	return unsafe.Slice((*byte)(value.UnsafePointer()), value.Len()*int(value.Type().Elem().Size()))
}

func fillWithJunk(memory []byte) {
	for i := range memory {
		memory[i] = junk
	}
}

func convert[To, From string | []byte](texts []From) []To {
	converted := make([]To, len(texts))
	for i, text := range texts {
		converted[i] = To(text)
	}
	return converted
}

// must ends the request as an error of the driver.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
