package lab

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/testing/testenv"
)

// TestCatalogueSchemesTreatEverySignAlike is what lets a census fold signs. Rounding to nearest is symmetric, so only
// the sign of a zero or a test of a sign can break the symmetry. Every mix of zeros, extremes and special values is
// tried, and random orbits besides. A scheme that fails here must not be folded.
func TestCatalogueSchemesTreatEverySignAlike(t *testing.T) {
	l := New(nil)
	for _, f := range fp.AllFormats() {
		if f.Width() > study.CensusWidth {
			continue
		}
		bits := f.Width() - 1
		var orbitIndices []uint32
		edges := slices.Compact([]uint64{0, 1, f.MinNormal(), f.FromFloat64(1), f.Max(), f.Inf(), f.NaN()})
		for n, i := len(edges), 0; i < n*n*n*n; i++ {
			index := uint32(edges[i/(n*n*n)]<<(3*bits+1) | edges[i/(n*n)%n]<<(2*bits+1) | edges[i/n%n]<<(bits+1) | edges[i%n]<<1)
			orbitIndices = append(orbitIndices, index, index+1)
		}
		for i := range uint64(testenv.Count(4000)) {
			orbitIndices = append(orbitIndices, uint32(study.Scramble(i)%(1<<(4*bits+1))))
		}
		var operands [][]uint64
		var exact [][2]uint64
		for _, orbit := range orbitIndices {
			for signs := range uint32(study.OrbitSize) {
				z := study.Quadruple(soft.Format(f), orbit*study.OrbitSize+signs)
				operands, exact = append(operands, z[:]), append(exact, exactQuotient(f, z))
			}
		}
		for _, arithmetic := range []Arithmetic{IEEE, FTZ, FMA, FTZFMA, InF32, Up, Saturate} {
			for _, m := range must(l.choose(f, nil, arithmetic)) {
				if !m.treatsSignsAlike(f) {
					continue
				}
				var want [5]uint32
				for i, result := range must(l.resultsAt(t.Context(), divisionContest(f), m, operands)) {
					if marks := study.Mark(soft.Format(f), [4]uint64(operands[i]), exact[i], result); i%study.OrbitSize == 0 {
						want = marks
					} else if marks != want {
						t.Errorf("%v depends on signs; see: %s", m, cases.Command(f, [4]uint64(operands[i])))
						break
					}
				}
			}
		}
	}
}

func TestFoldingSignsChangesNoReport(t *testing.T) {
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2} {
		request := CensusRequest{Format: f, Schemes: []string{"smith", "cuda", "exact"}, Shard: Shard{7777, 1 << 14}}
		folded := must(New(nil).Census(t.Context(), request, nil))
		request.EverySign = true
		unfolded := must(New(nil).Census(t.Context(), request, nil))
		sameReports(t, unfolded, folded)
		if exact := scoreNamed(unfolded, "exact"); !folded.Schemes[0].Folded || exact.Folded || exact.Counts.Exact+exact.Counts.Special != 1<<18 {
			t.Errorf("%v: exact has %+v", f, exact)
		}
	}
}

func TestAUsersSchemeIsNotFolded(t *testing.T) {
	l := withOwnScheme(t, "one-sided", `func F[T fp.Float](a, b, c, d T) (re, im T) { return Exact(fp.Abs(a), b, c, d) }`)
	report := must(l.Census(t.Context(), CensusRequest{Format: fp.E4M3, Schemes: []string{"one-sided", "exact"}, Shard: Shard{72_000, 1 << 17}}, nil))
	if own := scoreNamed(report, "one-sided"); own.Folded || own.Digest == "" || own.Failed.Share < 0.1 || own.Failed.Share > 0.5 {
		t.Errorf("a scheme that is wrong only for a negative a has %+v", own.Counts)
	}
}

func TestShardsCoverEachOrbitOnce(t *testing.T) {
	for _, count := range []int{1, 3, 1000, maxShards} {
		var next uint64
		for index := 1; index <= count; index++ {
			first, size, err := Shard{index, count}.span(fp.E4M3)
			if err != nil || first != next || size == 0 {
				t.Fatalf("%d/%d has %d orbits from %d, after %d: %v", index, count, size, first, next, err)
			}
			next += size
		}
		if next*study.OrbitSize != 1<<32 {
			t.Errorf("%d shards end at %d", count, next)
		}
	}
}

func throughJSON(report *Report) *Report {
	var back Report
	must(0, json.Unmarshal(must(json.Marshal(report)), &back))
	return &back
}

func TestMergedShardsScoreAsOneRunDoes(t *testing.T) {
	census := func(shard Shard) *Report {
		return throughJSON(must(New(nil).Census(t.Context(), CensusRequest{Format: fp.E5M2, Schemes: []string{"naive", "smith"}, Shard: shard}, nil)))
	}
	whole, parts := census(Shard{2500, 1 << 13}), []*Report{}
	for i := range 4 {
		parts = append(parts, census(Shard{10_000 - i, 1 << 15}))
	}
	merged := *whole
	merged.Schemes = []Score{must(mergeScores(parts, whole.Schemes[0])), must(mergeScores(parts, whole.Schemes[1]))}
	sameReports(t, whole, &merged)
}

// flawless returns a shard's report for a scheme that is always exact.
func flawless(index int) *Report {
	var tally study.Tally
	tally.Counters[study.Exact], tally.Counters[study.FirstBinCounter] = 1<<30, 1<<30
	report := New(nil).newReport("census", fp.E4M3, IEEE, 1<<30)
	report.Shard, report.Schemes = Shard{index, 4}, []Score{divisionContest(fp.E4M3).newScore("mine", &tally, nil, 0)}
	return report
}

func TestMergeChecksItsShards(t *testing.T) {
	if whole := must(Merge([]*Report{flawless(3), flawless(1), flawless(4), flawless(2)})); whole.Samples != 1<<32 || whole.Schemes[0].Counts.Exact != 1<<32 {
		t.Errorf("the whole is %+v", whole)
	}
	for _, row := range []struct {
		spoil func(last *Report)
		want  string
	}{
		{func(r *Report) { r.Shard.Index = 2 }, "shard 2/4 is given twice"},
		{func(r *Report) { r.Shard.Index = 5 }, "there is no shard 5/4"},
		{func(r *Report) { r.Shard.Count = 8 }, "different censuses"},
		{func(r *Report) { r.Format = fp.E5M2 }, "different censuses"},
		{func(r *Report) { r.Arithmetic = FTZ }, "different censuses"},
		{func(r *Report) { r.Schemes[0].Name = "other" }, "different censuses"},
		{func(r *Report) { r.Schemes[0].Digest = "edited" }, "mine@edited"},
		{func(r *Report) { r.Version = 2 }, "version 2"},
		{func(r *Report) { r.Study = "survey" }, "only the reports of a census"},
		{func(r *Report) { r.Samples-- }, "shard 4/4 is damaged"},
		{func(r *Report) { r.Schemes[0].Counts.Close++ }, "do not add up"},
		{func(r *Report) { r.Schemes[0].AnnexG = nil }, "wrong length"},
	} {
		shards := []*Report{flawless(1), flawless(2), flawless(3), flawless(4)}
		row.spoil(shards[3])
		if _, err := Merge(shards); err == nil || !strings.Contains(err.Error(), row.want) {
			t.Errorf("got %v, not %q", err, row.want)
		}
	}
	if _, err := Merge([]*Report{flawless(2)}); err == nil || !strings.HasSuffix(err.Error(), "missing: 1 and 3 to 4") {
		t.Errorf("got %v for gaps", err)
	}
}
