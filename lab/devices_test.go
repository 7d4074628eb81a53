package lab

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/view/scene"
)

// must passes on a result, and panics at an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func onGPU(t *testing.T) *Lab {
	l := New(gputest.Open(t))
	t.Cleanup(l.Close)
	return l
}

func sameReports(t *testing.T, want, got *Report) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Report{}, "Device"), cmpopts.IgnoreFields(Score{}, "Folded")); diff != "" {
		t.Errorf("the reports differ:\n%s", diff)
	}
}

func TestMapsAreTheSameOnCPUAndGPU(t *testing.T) {
	cpu, gpu := New(nil), onGPU(t)
	// The sizes are odd, so the last word of cells is not full, and the first spans several slices.
	for _, request := range []MapRequest{
		{Scene: scene.Scene{Format: fp.F32, Width: 255, Height: 201, Seed: 1 << 63}, Method: Method{Scheme: "naive"}},
		{Scene: scene.Scene{Format: fp.F32, View: scene.Plane, Width: 63, Height: 65}, Method: Method{Scheme: "smith"}},
		{Scene: scene.Scene{Format: fp.F32, Width: 63, Height: 65}, Method: Method{Scheme: "smith"}, Normwise: true},
		{Scene: scene.Scene{Format: fp.F32, Width: 63, Height: 65}, Method: Method{Scheme: "smith"}, Against: &Method{"smith", FTZFMA}},
		{Scene: scene.Scene{Format: fp.F64, Width: 63, Height: 65}, Method: Method{Scheme: "smith"}},
		{Scene: scene.Scene{Format: fp.F64, View: scene.Parts, Vary: "dividend", Width: 63, Height: 65}, Method: Method{Scheme: "smith"}},
		{Scene: scene.Scene{Format: fp.E4M3, View: scene.Parts, Width: 63, Height: 65}, Method: Method{Scheme: "cuda"}},
	} {
		want, got := must(cpu.Map(t.Context(), request, nil)), must(gpu.Map(t.Context(), request, nil))
		if !bytes.Equal(want.Cells, got.Cells) || !cmp.Equal(want.Legend, got.Legend) {
			t.Errorf("%+v: the CPU has %v, and the GPU %v", request, want.Legend, got.Legend)
		}
		if want.Legend[0].Count == 0 || want.Legend[0].Share == 1 {
			t.Errorf("%+v: the map shows nothing: %v", request, want.Legend)
		}
	}
}

func TestSurveysAreTheSameOnCPUAndGPU(t *testing.T) {
	cpu, gpu := New(nil), onGPU(t)
	requests := []SurveyRequest{
		{Format: fp.F32, Schemes: []string{"naive", "smith", "exact"}, Samples: 100_001},
		{Format: fp.F32, Schemes: []string{"smith"}, Arithmetic: FTZFMA, Samples: 3000},
		{Format: fp.F64, Schemes: []string{"smith"}, Samples: 3000},
		{Format: fp.F64, Schemes: []string{"smith"}, Samples: 3000, Sampling: Sampling{Distribution: "cancel"}},
		{Format: fp.E4M3, Schemes: []string{"cuda"}, Samples: 3000, Sampling: Sampling{Low: "0", High: "0.02"}},
		{Format: fp.BF16, Schemes: []string{"naive"}, Samples: 1},
	}
	for _, name := range []string{"powers", "moderate", "circle", "cancel"} {
		requests = append(requests, SurveyRequest{Format: fp.F32, Schemes: []string{"smith"}, Samples: 3000, Sampling: Sampling{Distribution: name, Seed: 7}})
	}
	for _, request := range requests {
		t.Run(fmt.Sprint(request.Format, request.Distribution), func(t *testing.T) {
			sameReports(t, must(cpu.Survey(t.Context(), request, nil)), must(gpu.Survey(t.Context(), request, nil)))
		})
	}
}

func TestCensusShardsAreTheSameOnCPUAndGPU(t *testing.T) {
	cpu, gpu := New(nil), onGPU(t)
	count := 30011
	if testing.Short() {
		count *= 20
	}
	for _, f := range []fp.Format{fp.E4M3, fp.E5M2} {
		for i, index := range []int{1, count * 3 / 10, count * 12 / 25, count * 14 / 15, count} {
			request := CensusRequest{Format: f, Schemes: []string{"naive", "cuda", "exact"}, Shard: Shard{index, count}, EverySign: i == 2}
			sameReports(t, must(cpu.Census(t.Context(), request, nil)), must(gpu.Census(t.Context(), request, nil)))
		}
	}
}
