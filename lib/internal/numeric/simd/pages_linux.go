package simd

import "golang.org/x/sys/unix"

// A refusal costs only speed.
func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
