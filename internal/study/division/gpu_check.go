package division

import (
	"fmt"
	"slices"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan/spot"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// Each kind of shader has a check here, which runs a new pipeline on a few rows and compares it with the CPU.

func (j *job) fail(difference error) {
	if j.err == nil {
		j.err = j.Device.Fault(difference)
	}
}

func tellingOperands(f fp.Format) [][]uint64 {
	return spot.Rows(slices.Repeat([]kernel.Type{kernel.FloatType(f)}, 4), spot.Few)
}

// stored returns encodings as the studies' buffers hold them.
func stored(f fp.Format, encodings []uint64) []byte {
	var words []uint32
	for _, x := range encodings {
		words = append(words, []uint32{uint32(x), uint32(x >> 32)}[:wordsOf(f)]...)
	}
	return gpu.Bytes(words)
}

// checkOperands compares a buffer of operands with those that the CPU finds for each row.
func (j *job) checkOperands(what string, f fp.Format, operands gpu.Buffer, at func(row int) [4]uint64) {
	var want []uint64
	for row := range spot.Few {
		z := at(row)
		want = append(want, z[:]...)
	}
	got := make([]byte, len(stored(f, want)))
	if j.read(operands, 0, got); !slices.Equal(got, stored(f, want)) {
		j.fail(fmt.Errorf("%s in %v are not the CPU's", what, f))
	}
}

func (j *job) checkSamples(p pipeline, samples Samples) {
	operands, origin := j.buffer(4*wordsOf(samples.Format)*spot.Few), tellingOrigin
	j.dispatch(p, spot.Few, samples.params(origin, spot.Few), operands)
	j.checkOperands("the samples", samples.Format, operands, func(row int) [4]uint64 { return samples.At(origin + uint64(row)) })
}

// tellingOrigin is the index of some samples that are not all alike, as the first of a census are.
const tellingOrigin uint64 = 0x1b3a45a0

// checkPixels runs a small canvas of some of the real one's columns and rows.
func (j *job) checkPixels(p pipeline, canvas *Canvas) {
	const side = 8
	small := *canvas
	small.Columns, small.Rows = make([][2]uint64, side), make([][2]uint64, spot.Few/side)
	for i := range small.Columns {
		small.Columns[i] = canvas.Columns[i*len(canvas.Columns)/len(small.Columns)]
	}
	for i := range small.Rows {
		small.Rows[i] = canvas.Rows[i*len(canvas.Rows)/len(small.Rows)]
	}
	operands := j.buffer(4 * wordsOf(small.Format) * spot.Few)
	j.dispatch(p, spot.Few, small.params(0, spot.Few), j.upload(small.runs()), operands)
	j.checkOperands("the operands of a map", small.Format, operands, small.At)
}

// An exercise is rows for a pass that judges.
type exercise struct {
	format         fp.Format
	operands       [4][]uint64
	exact, results [2][]uint64
}

// newExercise has telling operands, unless it is given some, and results that are wrong in every way by turns.
func newExercise(f fp.Format, operands [][]uint64) exercise {
	if operands == nil {
		operands = tellingOperands(f)
	}
	e := exercise{f, [4][]uint64(operands), [2][]uint64(column.New(2, spot.Few)), [2][]uint64(column.New(2, spot.Few))}
	for row := range spot.Few {
		z := e.operandsAt(row)
		re, im := divide.ExactBits(f, z[0], z[1], z[2], z[3])
		e.exact[0][row], e.exact[1][row] = re, im
		mistakes := []uint64{re, re ^ 1, re ^ 6, f.Neg(re), 0, f.Inf(), f.NaN()}
		e.results[0][row], e.results[1][row] = mistakes[row%len(mistakes)], im
	}
	return e
}

func (e exercise) operandsAt(row int) [4]uint64 {
	return [4]uint64{e.operands[0][row], e.operands[1][row], e.operands[2][row], e.operands[3][row]}
}

func pairAt(columns [2][]uint64, row int) [2]uint64 {
	return [2]uint64{columns[0][row], columns[1][row]}
}

// uploadRows returns a buffer that holds columns row by row.
func (j *job) uploadRows(f fp.Format, columns [][]uint64) gpu.Buffer {
	var encodings []uint64
	for row := range columns[0] {
		for _, column := range columns {
			encodings = append(encodings, column[row])
		}
	}
	return j.upload(stored(f, encodings))
}

func (j *job) checkPaint(p pipeline, f fp.Format, measure Measure) {
	e, cells, got := newExercise(f, nil), j.buffer(spot.Few/4), make([]byte, spot.Few)
	exact := j.uploadRows(f, e.exact[:])
	j.dispatch(p, spot.Few/4, params{count: spot.Few}, j.uploadRows(f, e.operands[:]), exact, j.uploadRows(f, e.results[:]), exact, cells)
	j.read(cells, 0, got)
	for row, cell := range got {
		if cell != measure.of(f, e.operandsAt(row), pairAt(e.exact, row), pairAt(e.results, row), pairAt(e.exact, row)) {
			j.fail(fmt.Errorf("a pixel of a map in %v is not judged as the CPU judges it", f))
		}
	}
}

// checkTally gives a pass the buffers that it reads, and works out on the CPU whatever is fused into it.
func (j *job) checkTally(count, locate pipeline, samples Samples, method subject.Candidate, fused fusion) {
	f, origin := samples.Format, tellingOrigin
	var drawn [][]uint64
	if fused == withAll {
		drawn = column.New(4, spot.Few)
		for row := range spot.Few {
			for part, x := range samples.At(origin + uint64(row)) {
				drawn[part][row] = x
			}
		}
	}
	e := newExercise(f, drawn)
	if fused != countOnly {
		results, err := run.Runner{}.Run(j.ctx, Job(f, method), e.operands[:], nil)
		if j.err = err; err != nil {
			return
		}
		e.results = [2][]uint64(results)
	}
	var got, want study.Tally
	for row := range spot.Few {
		want.Add(study.Mark(soft.Format(f), e.operandsAt(row), pairAt(e.exact, row), pairAt(e.results, row)), origin+uint64(row))
	}

	with := samples.params(origin, spot.Few)
	workers, reduced := uint64(with.workers), make([]uint32, tallyWords)
	records, totals := j.buffer(2*uint64(study.Slots)*workers), j.buffer(tallyWords)
	j.dispatch(count, workers, with, records, totals, j.uploadRows(f, e.operands[:]), j.uploadRows(f, e.exact[:]), j.uploadRows(f, e.results[:]))
	j.dispatch(locate, workers, with, records, totals)
	j.read(totals, 0, gpu.Bytes(reduced))
	if addReduced(&got, reduced, origin); got != want {
		j.fail(fmt.Errorf("a tally in %v is not the CPU's", f))
	}
}
