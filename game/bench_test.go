package game

import (
	"fmt"
	"testing"

	"nofil/internal/oracle"
	"nofil/sts"
)

func BenchmarkRandomSystems(b *testing.B) {
	for _, order := range []int{19, 21, 25, 31} {
		systems := make([]*sts.Design, 200)
		for i := range systems {
			systems[i] = oracle.Must(sts.Random(b.Context(), order, 1, uint64(i)))
		}
		b.Run(fmt.Sprint(order), func(b *testing.B) {
			e := NewEngine(Options{})
			for i := 0; b.Loop(); i++ {
				e.Restart(0)
				oracle.Must(e.Value(b.Context(), Start(systems[i%len(systems)])))
			}
		})
	}
}
