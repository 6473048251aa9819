package protocol

/*
#include <stdlib.h>
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
static long long allocated(void) {
	struct mallinfo2 heap = mallinfo2();
	return heap.uordblks + heap.hblkhd;
}
#else
static long long allocated(void) { return 0; }
#endif
*/
import "C"

import (
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
)

// memory is what the process holds, or nil on a system without /proc.
func memory() map[string]int64 {
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return nil
	}
	pages := must(strconv.ParseInt(strings.Fields(string(statm))[1], 10, 64))
	held := map[string]int64{
		"resident": pages * int64(os.Getpagesize()),
		"files":    int64(len(must(os.ReadDir("/proc/self/fd")))),
		"threads":  int64(len(must(os.ReadDir("/proc/self/task")))),
	}
	if countsAllocations() {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		held["allocated"] = int64(C.allocated()) + int64(stats.HeapAlloc)
	}
	return held
}

// countsAllocations is false without glibc, and under an allocator that takes the place of glibc's.
var countsAllocations = sync.OnceValue(func() bool {
	const size = 1 << 16
	before := C.allocated()
	block := C.malloc(size)
	defer C.free(block)
	return C.allocated()-before >= size
})

// planted keeps the collector from closing the files.
var planted []*os.File

func plantFile() {
	planted = append(planted, must(os.Open(os.DevNull)))
}

func extensions() []string {
	names := []string{"thread", "together", "reuse", "relative", "plant", "watch"}
	if memory() == nil {
		return names
	}
	if countsAllocations() {
		return append(names, "memory", "allocations")
	}
	return append(names, "memory")
}
