package worker

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"syscall"
)

const (
	// memoryReserve is what is kept free for the compiler, the next cell and the rest of the machine.
	memoryReserve = 256 << 20
	// memoryStep is how far the heap grows between two looks at what is left.
	memoryStep = 16 << 20
)

// A memoryWatch follows the heap's growth during one run.
type memoryWatch struct {
	heap, looked int64 // the heap's size at the last tick, and when the memory left was last looked at
	// leap is the largest growth between two ticks, and leaps counts how often it was surpassed. A slice or
	// a map that grows without end leaps ever further, and its next leap cannot be interrupted halfway.
	leap, leaps int64
}

func newMemoryWatch() *memoryWatch { return &memoryWatch{heap: heapSize(), looked: heapSize()} }

func heapSize() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// shortage says how little memory is left, if that is too little for the run to go on. Otherwise it is empty.
func (m *memoryWatch) shortage() string {
	heap := heapSize()
	if growth := heap - m.heap; growth > max(m.leap, memoryStep) {
		m.leap, m.leaps = growth, m.leaps+1
	}
	if m.heap, m.looked = heap, min(m.looked, heap); heap < m.looked+memoryStep {
		return ""
	}
	m.looked = heap
	needed := int64(memoryReserve)
	if m.leaps >= 3 {
		needed += 2 * m.leap
	}
	// Garbage is handed back in good time, since that takes a while.
	left, reclaimable := memoryLeft()
	if left < 2*needed && reclaimable {
		go debug.FreeOSMemory()
	}
	if left >= needed {
		return ""
	}
	return fmt.Sprintf("the cell was stopped with %d MB of memory left, since it kept taking more; variables are kept, and %%forget NAME frees one", max(left, 0)>>20)
}

// memoryLeft returns the least that the machine, the container and the process's own limits leave.
// It also says whether freeing garbage adds to that. Where the system does not tell, there is no limit.
func memoryLeft() (left int64, reclaimable bool) {
	left = math.MaxInt64
	if available, ok := field("/proc/meminfo", "MemAvailable:"); ok {
		left = available << 10
	}
	left = min(left, leftInContainer())
	reclaimable = true
	for resource, key := range map[int]string{syscall.RLIMIT_AS: "VmSize:", syscall.RLIMIT_DATA: "VmData:"} {
		var limit syscall.Rlimit
		used, ok := field("/proc/self/status", key)
		if ok && syscall.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 && int64(limit.Cur)-used<<10 < left {
			left, reclaimable = int64(limit.Cur)-used<<10, false
		}
	}
	return left, reclaimable
}

// leftInContainer returns what the process's control group, and those above it, leave. Cached files count as free.
func leftInContainer() int64 {
	left := int64(math.MaxInt64)
	groups, _ := os.ReadFile("/proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		root, limitFile, usageFile, cacheKey := "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"
		if controllers == "memory" { // version 1
			root, limitFile, usageFile, cacheKey = root+"/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"
		} else if controllers != "" {
			continue
		}
		for dir := filepath.Join(root, group); strings.HasPrefix(dir, root); dir = filepath.Dir(dir) {
			limit, limited := field(filepath.Join(dir, limitFile), "")
			usage, _ := field(filepath.Join(dir, usageFile), "")
			if cache, _ := field(filepath.Join(dir, "memory.stat"), cacheKey); limited {
				left = min(left, limit-max(usage-cache, 0))
			}
		}
	}
	return left
}

// field returns the number that follows a key at the start of one of a file's lines.
func field(path, key string) (int64, bool) {
	text, _ := os.ReadFile(path)
	_, rest, found := strings.Cut("\n"+string(text), "\n"+key)
	if words := strings.Fields(rest); found && len(words) > 0 {
		n, err := strconv.ParseInt(words[0], 10, 64)
		return n, err == nil
	}
	return 0, false
}
