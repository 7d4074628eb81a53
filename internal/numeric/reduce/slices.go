package reduce

import (
	"sync"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/lanes"
	"github.com/argand/argand/internal/numeric/word"
)

// A Form says what the terms of a sum over slices are. A complex element is two parts, the real one first.
type Form int

// The forms. A real sum goes to the real part.
const (
	RealTerms         Form = iota // x[i]
	ComplexTerms                  // x[i]
	RealProducts                  // x[i]·y[i]
	ComplexProducts               // x[i]·y[i]
	ConjugateProducts             // conj(x[i])·y[i]
)

func (f Form) hasProducts() bool { return f >= RealProducts }
func (f Form) isComplex() bool   { return f != RealTerms && f != RealProducts }

// AddSlices adds terms to a total, on all cores if they are many. If they are not products, y is not read; otherwise it is
// as long as x.
func AddSlices[T fp.Float](total *ComplexSum, form Form, x, y []T) {
	if !form.hasProducts() {
		y = x
	}
	all, elements := terms[T]{form, x, y}, len(x)
	if form.isComplex() {
		elements /= 2
	}
	if workers := lanes.WorkersFor(elements); workers > 1 {
		all.share(total, workers)
	} else {
		all.addTo(total)
	}
	all.noteSigns(total)
}

type terms[T fp.Float] struct {
	form Form
	x, y []T
}

func (t terms[T]) cut(start, end int) terms[T] {
	return terms[T]{t.form, t.x[start:end], t.y[start:end]}
}

var spareScratch = sync.Pool{New: func() any { return new(scratch) }}

func (t terms[T]) addTo(total *ComplexSum) {
	start := 0
	if lanes.HasVectors && len(t.x) >= shortestBlock {
		room := spareScratch.Get().(*scratch)
		for len(t.x)-start >= shortestBlock {
			block := t.cut(start, start+min(blockParts, (len(t.x)-start)&-vectorParts))
			if !block.addBlock(total, room) {
				block.addEach(total)
			}
			start += len(block.x)
		}
		spareScratch.Put(room)
	}
	t.cut(start, len(t.x)).addEach(total)
}

// addEach adds one term at a time.
func (t terms[T]) addEach(total *ComplexSum) {
	at := func(parts []T, i int) complex128 { return complex(float64(parts[i]), float64(parts[i+1])) }
	switch t.form {
	case RealTerms:
		for _, x := range t.x {
			total[0].Add(float64(x))
		}
	case RealProducts:
		for i, x := range t.x {
			total[0].AddProduct(float64(x), float64(t.y[i]))
		}
	default:
		for i := 0; i < len(t.x); i += 2 {
			switch z := at(t.x, i); t.form {
			case ComplexTerms:
				total.Add(z)
			case ComplexProducts:
				total.AddProduct(z, at(t.y, i))
			default:
				total.AddProduct(complex(real(z), -imag(z)), at(t.y, i))
			}
		}
	}
}

// noteSigns makes up for the bins, which lose the sign of a zero sum. That is −0 only if every term is, so it is mostly
// settled by the first few.
func (t terms[T]) noteSigns(total *ComplexSum) {
	isOpen := [2]bool{total[0].signIsOpen(), t.form.isComplex() && total[1].signIsOpen()}
	for i := 0; i < len(t.x) && (isOpen[0] || isOpen[1]); i++ {
		part, isNegative := i&1, fp.SignBit(t.x[i])
		note := func(part int, isNegative bool) {
			total[part].hasSign[word.Bit(isNegative)] = true
			isOpen[part] = isOpen[part] && isNegative
		}
		switch t.form {
		case RealTerms:
			note(0, isNegative)
		case ComplexTerms:
			note(part, isNegative)
		case RealProducts:
			note(0, isNegative != fp.SignBit(t.y[i]))
		default:
			isNegative = isNegative != (part == 1 && t.form == ConjugateProducts)
			note(0, isNegative != fp.SignBit(t.y[i]) != (part == 1))
			note(1, isNegative != fp.SignBit(t.y[i^1]))
		}
	}
}

// A shared is a total that the cores add their own to.
type shared struct {
	sync.Mutex
	total ComplexSum
}

type job[T fp.Float] struct {
	terms[T]
	*shared
}

func (j job[T]) Do(start, end int) {
	var own ComplexSum
	j.cut(start, end).addTo(&own)
	j.Lock()
	j.total.merge(&own)
	j.Unlock()
}

var (
	spareShared = sync.Pool{New: func() any { return new(shared) }}
	crew32      lanes.Crew[job[float32]]
	crew64      lanes.Crew[job[float64]]
)

func (t terms[T]) share(total *ComplexSum, workers int) {
	crew, isF64 := any(&crew64).(*lanes.Crew[job[T]])
	if !isF64 {
		crew = any(&crew32).(*lanes.Crew[job[T]])
	}
	common := spareShared.Get().(*shared)
	crew.Share(job[T]{t, common}, len(t.x), workers)
	total.merge(&common.total)
	common.total = ComplexSum{}
	spareShared.Put(common)
}
