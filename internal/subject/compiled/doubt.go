package compiled

import (
	"unsafe"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel/column"
	"github.com/argand/argand/internal/subject"
)

// doubt marks the elements for which an instruction took a NaN, and gave something else.
func (r *runner) doubt(in *instruction, n int) {
	for _, arg := range in.args {
		parts := r.values[arg].kind.Scalars()
		for i := range n * parts {
			if r.isNaN(arg, i) && !r.givesOnlyNaNs(in, i/parts) {
				r.doubted[i/parts], r.hasDoubts = true, true
			}
		}
	}
}

func (r *runner) givesOnlyNaNs(in *instruction, element int) bool {
	for _, result := range in.results {
		parts := r.values[result].kind.Scalars()
		if !r.isNaN(result, element*parts) || !r.isNaN(result, element*parts+parts-1) {
			return false
		}
	}
	return true
}

// isNaN, scalar and setScalar count in parts.
func (r *runner) isNaN(v, i int) bool {
	switch {
	case r.values[v].kind > subject.Complex:
		return false
	case r.format == fp.F32:
		return fp.IsNaN(*(*float32)(unsafe.Add(r.at[v], 4*i)))
	}
	return fp.IsNaN(*(*float64)(unsafe.Add(r.at[v], 8*i)))
}

func (t *Tape) scalar(array unsafe.Pointer, i int) uint64 {
	if t.format == fp.F32 {
		return uint64(*(*uint32)(unsafe.Add(array, 4*i)))
	}
	return *(*uint64)(unsafe.Add(array, 8*i))
}

func (t *Tape) setScalar(array unsafe.Pointer, i int, bits uint64) {
	if t.format == fp.F32 {
		*(*uint32)(unsafe.Add(array, 4*i)) = uint32(bits)
	} else {
		*(*uint64)(unsafe.Add(array, 8*i)) = bits
	}
}

// computeAgain gives the doubted elements of a block, or all, to the column runner.
func (r *runner) computeAgain(n int, all bool) error {
	defer func() { r.doubted, r.hasDoubts = [BlockLength]bool{}, false }()
	if r.again == nil {
		program, err := r.columns()
		if err != nil {
			return err
		}
		r.again, r.in, r.out = program.NewRunner(), column.New(len(program.Inputs), BlockLength), column.New(len(program.Outputs), BlockLength)
	}
	var elements [BlockLength]int
	chosen := elements[:0]
	for i := range n {
		if all || r.doubted[i] {
			chosen = append(chosen, i)
		}
	}
	next := 0
	for v := range r.parameters {
		parts := r.values[v].kind.Scalars()
		for part := range parts {
			r.in[next] = r.in[next][:0]
			for _, i := range chosen {
				r.in[next] = append(r.in[next], r.scalar(r.at[v], i*parts+part))
			}
			next++
		}
	}
	for part := range r.out {
		r.out[part] = r.out[part][:len(chosen)]
	}
	r.again.Run(r.in, r.out)
	for part, results := range r.out {
		for k, i := range chosen {
			r.setScalar(r.at[r.result], i*len(r.out)+part, results[k])
		}
	}
	return nil
}
