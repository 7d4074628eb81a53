package lab

import (
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
)

// BenchmarkCensus times shards from all over a census, and reports what the whole would take.
func BenchmarkCensus(b *testing.B) {
	const shards, stride = 1 << 11, 1265
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2} {
		for _, scheme := range divide.Schemes() {
			b.Run(f.String()+"/"+scheme.Name, func(b *testing.B) {
				l, index := New(nil), 0
				for b.Loop() {
					index = (index + stride) % shards
					must(l.Census(b.Context(), CensusRequest{Format: f, Schemes: []string{scheme.Name}, Shard: Shard{index + 1, shards}}, nil))
				}
				b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)*shards, "s/census")
			})
		}
	}
}
