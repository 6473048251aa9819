// What a written program may need. It is given only the definitions that it uses.
package helpers

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"unsafe"
)

func fault(step int, what string) {
	fmt.Fprintf(os.Stderr, "FAULT at step %d: %s\n", step, what)
	os.Exit(1)
}

func check(step int, holds bool, observed ...any) {
	if !holds {
		fault(step, fmt.Sprintf("observed %.300s", fmt.Sprint(observed...)))
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// made takes nil for a refusal.
func made[T any](value T) T {
	if reflect.ValueOf(value).IsNil() {
		panic("the result is nil" + reported)
	}
	return value
}

// reported is what the error reporter has been given.
var reported string

func near[T float32 | float64 | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](
	observed any, expected []T, absolute, relative float64) bool {
	return slices.EqualFunc(observed.([]T), expected, func(got, want T) bool {
		bothNaN := got != got && want != want
		allowed := absolute + relative*math.Abs(float64(want))
		isClose := math.Abs(float64(got)-float64(want)) <= allowed && !math.IsInf(allowed, 0)
		return got == want || bothNaN || isClose
	})
}

// mayBeRefused runs the calls until one panics, with a text from each list in mentions.
func mayBeRefused(step int, calls func(), mentions ...[]string) {
	defer func() {
		cause := recover()
		message := strings.ToLower(fmt.Sprint(cause))
		has := func(text string) bool { return strings.Contains(message, strings.ToLower(text)) }
		for _, texts := range mentions {
			if cause != nil && !slices.ContainsFunc(texts, has) {
				fault(step, fmt.Sprintf("the message has none of %q: %v", texts, cause))
			}
		}
	}()
	calls()
}

func mustBeRefused(step int, calls func(), mentions ...[]string) {
	mayBeRefused(step, func() {
		calls()
		fault(step, "it was accepted")
	}, mentions...)
}

// checkNoLeak runs five rounds. Caches level off, so only a leak grows in every round. Needs Linux.
func checkNoLeak(step, cycles int, allowedBytes float64, cycle func()) {
	allowed := [3]float64{allowedBytes, 0.5, 0.5}
	least := [3]float64{math.MaxFloat64, math.MaxFloat64, math.MaxFloat64}
	var before [3]int
	for range 5 {
		for range cycles {
			cycle()
		}
		debug.FreeOSMemory()
		var size, pages int
		fmt.Sscan(string(readFile("/proc/self/statm")), &size, &pages)
		files, _ := os.ReadDir("/proc/self/fd")
		threads, _ := os.ReadDir("/proc/self/task")
		for i, now := range []int{pages * os.Getpagesize(), len(files), len(threads)} {
			least[i], before[i] = min(least[i], float64(now-before[i])/float64(cycles)), now
		}
	}
	for i, what := range []string{"bytes", "files", "threads"} {
		if least[i] >= allowed[i] {
			fault(step, fmt.Sprintf("each cycle leaves %.0f %s", least[i], what))
		}
	}
}

// collect frees all garbage and overwrites free memory, so that a dangling pointer shows.
func collect() {
	debug.FreeOSMemory()
	var junk [][]byte
	for size := 8; size <= 1<<20; size += max(8, size/8) {
		for range min(256, max(1, 1<<15/size)) {
			junk = append(junk, bytes.Repeat([]byte{0xA5}, size))
		}
	}
}

func race(invoke, close func()) {
	done := make(chan bool)
	go func() {
		mayBeRefused(0, invoke)
		done <- true
	}()
	time.Sleep(5 * time.Millisecond)
	mayBeRefused(0, close)
	<-done
}

// asBytes is the memory behind a slice of numbers.
func asBytes(slice any) []byte {
	value := reflect.ValueOf(slice)
	return unsafe.Slice((*byte)(value.UnsafePointer()), value.Len()*int(value.Type().Elem().Size()))
}

func ramp[T float32 | float64 | int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64](
	count int, start, step float64, period int) []T {
	elements := make([]T, count)
	for i := range elements {
		elements[i] = T(start + step*float64(i%period))
	}
	return elements
}

func dequantized[T int8 | uint8 | int16 | int32](stored []T, scale float32, zero int) (real []float32) {
	for _, each := range stored {
		real = append(real, scale*float32(int(each)-zero))
	}
	return real
}

func fromBytes[T any](data []byte) []T {
	elements := make([]T, len(data)/int(reflect.TypeFor[T]().Size()))
	copy(asBytes(elements), data)
	return elements
}

func fromHex(text string) []byte {
	data, err := hex.DecodeString(text)
	must(err)
	return data
}

func stringsFrom(name string) (texts []string) {
	for _, line := range strings.Split(string(readFile(name)), "\n") {
		texts = append(texts, string(fromHex(line)))
	}
	return texts[:len(texts)-1]
}

func readFile(name string) []byte {
	data, err := os.ReadFile(name)
	must(err)
	return data
}

// vacant is the path, with nothing there. A runtime that mapped an earlier file keeps its content.
func vacant(path string) string {
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	os.Remove(path)
	return path
}

func fillWithJunk(name string) {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	must(err)
	defer file.Close()
	file.Write(bytes.Repeat([]byte{0xA5}, len(readFile(name))))
}

func scribble(slice any) {
	if texts, isText := slice.([]string); isText {
		clear(texts)
	} else {
		copy(asBytes(slice), bytes.Repeat([]byte{0xA5}, len(asBytes(slice))))
	}
}

func unaligned(data []byte) []byte {
	return append(make([]byte, 1, 16+len(data)), data...)[1:]
}

var guards [][]byte

// guarded is the same elements at the start of a larger slice, whose rest checkGuards watches.
func guarded[T any](elements []T) []T {
	larger := slices.Concat(elements, make([]T, 64))
	scribble(larger[len(elements):])
	guards = append(guards, asBytes(larger[len(elements):]))
	return larger[:len(elements)]
}

func checkGuards(step int) {
	for _, guard := range guards {
		if bytes.Count(guard, []byte{0xA5}) != len(guard) {
			fault(step, "bytes past the end of the caller's slice were overwritten")
		}
	}
}
