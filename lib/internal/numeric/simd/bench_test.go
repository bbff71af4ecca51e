package simd

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func BenchmarkLearnBlock(b *testing.B) {
	for _, dim := range []int{16, 200, 500} {
		b.Run(fmt.Sprint(dim), func(b *testing.B) {
			m := NewRows(Outputs+Block, dim)
			fill(rand.New(rand.NewPCG(1, 2)), m.data)
			var e Example
			for k := range e.Outputs {
				e.Outputs[k], e.Rates[k] = m.Start(uint32(k)), 1e-9
			}
			var inputs [][]float32
			for j := range Block {
				inputs = append(inputs, m.Row(Outputs+j))
			}
			for b.Loop() {
				e.LearnBlock(inputs, &e)
			}
		})
	}
}
