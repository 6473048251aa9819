package protocol

// #include <stdlib.h>
import "C"

import (
	"runtime"
	"runtime/debug"
	"sync"
	"unsafe"
)

const (
	largestBlock = 1 << 20
	bytesPerSize = 1 << 15
	idleThreads  = 16
)

// collect frees all garbage, and overwrites free memory in both Go's heap and C's.
func collect() {
	runFinalizers()

	var goBlocks [][]byte
	var cBlocks []unsafe.Pointer
	for size := 8; size <= largestBlock; size += max(8, size/8) {
		for range min(256, max(1, bytesPerSize/size)) {
			goBlock, cBlock := make([]byte, size), C.malloc(C.size_t(size))
			fillWithJunk(goBlock)
			copy(unsafe.Slice((*byte)(cBlock), size), goBlock)
			goBlocks, cBlocks = append(goBlocks, goBlock), append(cBlocks, cBlock)
		}
	}
	runtime.KeepAlive(goBlocks)
	for _, block := range cBlocks {
		C.free(block)
	}
	// Otherwise the runtime gives memory back at its own pace, which blurs the measure of a leak.
	debug.FreeOSMemory()
	topUpIdleThreads()
}

// topUpIdleThreads steadies the count of threads. Go starts some at odd moments and keeps them idle,
// and a thread that is leaked later takes one of those, which would hide it.
func topUpIdleThreads() {
	var holding, ended sync.WaitGroup
	holding.Add(idleThreads)
	ended.Add(idleThreads)
	for range idleThreads {
		go func() {
			defer ended.Done()
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			holding.Done()
			holding.Wait()
		}()
	}
	ended.Wait()
}

// runFinalizers takes two rounds: the order within one is open, but the rounds run in turn.
func runFinalizers() {
	for range 2 {
		done := make(chan struct{})
		runtime.SetFinalizer(new([32]byte), func(*[32]byte) { close(done) })
		runtime.GC()
		<-done
	}
}
