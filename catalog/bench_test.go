package catalog

import (
	"io"
	"testing"
	"time"

	"nofil/graphs"
	"nofil/internal/oracle"
	"nofil/solve"
)

// Almost every graph on 10 vertices is rigid, so random ones stand for the census.
func BenchmarkTenVertices(b *testing.B) {
	sample := make([]*graphs.Graph, 50_000)
	for i := range sample {
		sample[i] = oracle.Must(graphs.Random(10, 0.5, uint64(i)))
	}
	stream := func(yield func(*graphs.Graph, error) bool) {
		for i := 0; i < b.N && yield(sample[i%len(sample)], nil); {
			i++
		}
	}
	b.ResetTimer()
	oracle.Must(Write(b.Context(), io.Discard, stream, Options{Options: solve.Options{Jobs: 1, Timeout: time.Minute}, Brief: true}))
}
