package agreement

import (
	_ "embed"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/front"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/internal/testing/gputest"
	"github.com/argand/argand/internal/testing/testenv"
)

//go:embed sample_test.go
var sampleSource []byte

func sampleLibrary(t *testing.T) *kernel.Library { return libraryWith(t, sampleSource) }

// libraryWith returns the library with one more file of kernel code.
func libraryWith(t *testing.T, source []byte) *kernel.Library {
	sources := fstest.MapFS{"sample/sample.go": {Data: source}}
	for _, name := range []string{"core/fp/format.go", "core/fp/intrinsics.go", "internal/numeric/word/word.go"} {
		text, err := os.ReadFile(filepath.Join(testenv.Root(t), name))
		if err != nil {
			t.Fatal(err)
		}
		sources[name] = &fstest.MapFile{Data: text}
	}
	modules, err := front.Lower(sources)
	if err != nil {
		t.Fatal(err)
	}
	return library.Builtin().With(slices.Collect(maps.Values(modules))...)
}

// sampleOperands returns columns for x, y and a count n, rich in the edges of integers and of floats.
func sampleOperands(format fp.Format) [][]uint64 {
	random, source := rand.New(rand.NewPCG(1, 2)), cases.NewSource(format, 3)
	mask := ^uint64(0) >> (64 - format.Width())
	columns := make([][]uint64, 3)
	for range 3000 {
		x, y := source.Pair()
		if random.IntN(2) == 0 {
			integers := []uint64{0, 1, mask, mask >> 1, mask>>1 + 1, x, x >> random.IntN(64), random.Uint64() & mask, x ^ 1<<31}
			x, y = integers[random.IntN(len(integers))], integers[random.IntN(len(integers))]
		}
		for i, value := range []uint64{x, y, random.Uint64N(130)} {
			columns[i] = append(columns[i], value)
		}
	}
	return columns
}

// compiledGo calls a function of sample_test.go on bits.
func compiledGo(function any) func([]uint64) []uint64 {
	return func(row []uint64) (results []uint64) {
		callee := reflect.ValueOf(function)
		args := make([]reflect.Value, len(row))
		for i, bits := range row {
			switch t := callee.Type().In(i); t.Kind() {
			case reflect.Float32:
				args[i] = reflect.ValueOf(fp.FromBits[float32](bits))
			case reflect.Float64:
				args[i] = reflect.ValueOf(fp.FromBits[float64](bits))
			default:
				args[i] = reflect.ValueOf(bits).Convert(t)
			}
		}
		for _, result := range callee.Call(args) {
			results = appendBits(results, result)
		}
		return results
	}
}

func appendBits(bits []uint64, value reflect.Value) []uint64 {
	switch value.Kind() {
	case reflect.Array:
		for i := range value.Len() {
			bits = appendBits(bits, value.Index(i))
		}
		return bits
	case reflect.Float32:
		return append(bits, fp.Bits(float32(value.Float())))
	case reflect.Float64:
		return append(bits, fp.Bits(value.Float()))
	case reflect.Int32, reflect.Int64:
		return append(bits, uint64(value.Int())&(^uint64(0)>>(64-value.Type().Bits())))
	}
	return append(bits, value.Uint())
}

func TestTheLanguageMeansWhatGoDoes(t *testing.T) {
	eachSample(t, func(t *testing.T, j *job, function any) {
		j.checkEachRow(t, "compiled Go", compiledGo(function))
		j.checkTracer(t)
	})
}

func TestTheLanguageOnWebGPU(t *testing.T) {
	eachSample(t, func(t *testing.T, j *job, _ any) {
		j.checkWebGPU(t, compiled)
		j.checkWebGPU(t, interpreted)
	})
}

func eachSample(t *testing.T, check func(t *testing.T, j *job, function any)) {
	lowered := sampleLibrary(t)
	for _, test := range []struct {
		name     string
		format   fp.Format
		compiled any
	}{
		{"unsigned", fp.F32, unsigned[uint32]},
		{"unsigned", fp.F64, unsigned[uint64]},
		{"signed32", fp.F32, signed32},
		{"signed64", fp.F64, signed64},
		{"lowWords", fp.F64, lowWords},
		{"floats", fp.F32, floats[float32]},
		{"floats", fp.F64, floats[float64]},
		{"control", fp.F32, control},
		{"aggregates", fp.F32, aggregates},
	} {
		t.Run(test.name+"/"+test.format.String(), func(t *testing.T) {
			t.Parallel()
			check(t, newJob(t, lowered, "agreement."+test.name, kernel.Target{Format: test.format}, sampleOperands(test.format)), test.compiled)
		})
	}
}

func TestEveryRunnerGivesANaNTheSameSign(t *testing.T) {
	lowered := sampleLibrary(t)
	for _, format := range []fp.Format{fp.F32, fp.F64} {
		j := newJob(t, lowered, "agreement.nanSigns", kernel.Target{Format: format}, sampleOperands(format))
		j.checkTracer(t)
		t.Run("WebGPU/"+format.String(), func(t *testing.T) { j.checkWebGPU(t, compiled) })
	}
}

func TestATableOfTheAdaptersFloatsMayHoldASubnormal(t *testing.T) {
	target := kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}
	j := newJob(t, sampleLibrary(t), "agreement.fromTable", target, sampleOperands(fp.F32))
	j.checkEachRow(t, "compiled Go", func(row []uint64) []uint64 { return []uint64{kernel.BoolBits(fromTable(0, 0, uint32(row[2])))} })
	j.checkWebGPU(t, compiled)
}

func TestNoShaderLeansOnWhatADriverMayLeaveUndefined(t *testing.T) {
	device := &gputest.Miscompiling{Device: gputest.Open(t), Change: gputest.Unforgiving}
	j := newJob(t, sampleLibrary(t), "agreement.undefined", kernel.Target{Format: fp.F32}, sampleOperands(fp.F32))
	j.checkEachRow(t, "the manual's rules", func(row []uint64) []uint64 {
		x, y := int32(row[0]), int32(row[1])
		results := [7]int32{x, 0, x, 0, -x, x << uint32(y), x >> uint32(y)}
		if y != 0 {
			results[0], results[1], results[2], results[3] = x/y, x%y, int32(uint32(x)/uint32(y)), int32(uint32(x)%uint32(y))
		}
		return appendBits(nil, reflect.ValueOf(results))
	})
	j.checkOn(t, device, compiled)
	j.checkOn(t, device, interpreted)
	eachSample(t, func(t *testing.T, j *job, _ any) { j.checkOn(t, device, compiled) })
}

func TestTheAdaptersOwnFloatsConvertToTheNearestInteger(t *testing.T) {
	target := kernel.Target{Format: fp.F32, Arithmetic: kernel.Arithmetic{Hardware: true}}
	j := newJob(t, sampleLibrary(t), "agreement.truncated", target, sampleOperands(fp.F32))
	j.checkEachRow(t, "the manual's rules", func(row []uint64) []uint64 {
		x := fp.F32.Float64(row[0])
		if math.IsNaN(x) {
			x = 0
		}
		return []uint64{uint64(uint32(int32(min(max(x, math.MinInt32), math.MaxInt32))))}
	})
	j.checkWebGPU(t, compiled)
}
