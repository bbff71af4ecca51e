// Package simd holds all of termhood's assembly: kernels for AVX-512, AVX2 and
// NEON, chosen at run time, beside portable Go that gives the same bits.
//
// The Go is each kernel's definition. It keeps 16 partial sums, element i in
// lane i mod 16, and adds them in one fixed tree. The float64 kernels and LearnBlock
// fuse each product with its addition, as math.FMA does; the others round it first.
//
// The variable TERMHOOD_SIMD names the set to use: avx512, avx2, neon or go.
// A set that the processor lacks is ignored, since only the speed depends on it.
package simd

//go:generate go run -C gen .

import (
	"os"
	"runtime"

	"golang.org/x/sys/cpu"
)

type instructionSet int

const (
	portable instructionSet = iota
	avx2
	avx512
	neon
)

func (s instructionSet) String() string { return [...]string{"go", "avx2", "avx512", "neon"}[s] }

var active = choose(os.Getenv("TERMHOOD_SIMD"))

// supported returns the sets that this processor runs, slowest first.
func supported() []instructionSet {
	switch x86 := cpu.X86; {
	case runtime.GOARCH == "arm64":
		return []instructionSet{portable, neon}
	case runtime.GOARCH != "amd64" || !x86.HasAVX2 || !x86.HasFMA:
		return []instructionSet{portable}
	case x86.HasAVX512F && x86.HasAVX512DQ:
		return []instructionSet{portable, avx2, avx512}
	}
	return []instructionSet{portable, avx2}
}

func choose(name string) (set instructionSet) {
	for _, set = range supported() {
		if set.String() == name {
			break
		}
	}
	return set
}
