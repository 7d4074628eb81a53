package engine

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"math"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/library"
	"github.com/argand/argand/internal/study"
	"github.com/argand/argand/internal/tuned"
)

var (
	//go:embed shaders/common.wgsl
	commonWGSL string
	//go:embed shaders/draw.wgsl
	drawWGSL string
	//go:embed shaders/pixels.wgsl
	pixelsWGSL string
	//go:embed shaders/scheme.wgsl
	schemeWGSL string
	//go:embed shaders/samples.wgsl
	samplesWGSL string
	//go:embed shaders/paint.wgsl
	paintWGSL string
	//go:embed shaders/tally.wgsl
	tallyWGSL string
	//go:embed shaders/records.wgsl
	recordsWGSL string
	//go:embed shaders/locate.wgsl
	locateWGSL string
)

const groupSize = 128

// params is Params in common.wgsl.
type params struct {
	first, count           uint64
	key, origin, low, high uint64
	width, meaning         uint32
	tally, workers         uint32
}

func (p params) bytes() []byte {
	pair := func(low, high uint32) uint64 { return uint64(low) | uint64(high)<<32 }
	return gpu.Bytes([]uint64{
		p.first | p.count<<32, 0, p.key, p.origin, p.low, p.high, pair(p.width, p.meaning), pair(p.tally, p.workers),
	})
}

// prelude returns what the shaders of a format have in common.
func prelude(f fp.Format) string {
	widen, narrow := "vec2u(x, 0u)", "x.x"
	if f == fp.F64 {
		widen, narrow = "x", "x"
	}
	// No two encodings are more steps apart than this, so a narrow format leaves the histogram's last bins empty.
	reached := study.BinCounter(study.Wrong, math.MaxUint64>>(64-f.Width())) + 1
	return commonWGSL + fmt.Sprintf(`
fn widen(x: $word) -> vec2u { return %s; }
fn narrow(x: vec2u) -> $word { return %s; }

const WORKGROUP_SIZE = %du;
const COUNTERS = %du;
const REACHED_COUNTERS = %du;
const SLOTS = %du;
const NORMWISE_SLOT = %du;

`, widen, narrow, groupSize, study.Counters, reached, study.Slots, study.NormwiseSlot)
}

// A quotient is a function from a, b, c, d to re, im, as a shader runs it. The zero quotient stands for none.
type quotient struct {
	library    *kernel.Library
	function   string
	arithmetic kernel.Arithmetic
}

func exactQuotient() quotient { return quotient{library: library.Builtin(), function: tuned.Replaces} }

func censusQuotient() quotient {
	return quotient{library: library.Builtin(), function: "study.Bisected"}
}

func (m Method) quotient() quotient {
	if m.Exact {
		return exactQuotient()
	}
	return quotient{m.Library, m.Function, m.Arithmetic}
}

func (s Samples) reference() quotient {
	if s.isCensus() {
		return censusQuotient()
	}
	return exactQuotient()
}

// declare returns the quotient as a WGSL function from Operands to Quotient. All that the function needs begins with
// its name, so one shader can hold quotients of different libraries and arithmetics.
func (q quotient) declare(name string, f fp.Format) (source string, work float64, err error) {
	if q == (quotient{}) {
		return "", 0, nil
	}
	linker := emit.NewShader(q.library, q.arithmetic, emit.Options{Prefix: name + "_"})
	part := -1
	call, err := linker.Invoke(q.function, f, math.Inf(1), func(kernel.Type) string {
		part++
		return fmt.Sprintf("z[%d]", part)
	})
	if err != nil {
		return "", 0, err
	}
	source, err = linker.Text(fmt.Sprintf(`fn %s(z: Operands) -> Quotient {
    %s = params.zero;
    %s
    return array(%s);
}`, name, linker.Barrier(), call.Statements, strings.Join(call.Results, ", ")))
	return source, call.Work, err
}

// A shader names a pipeline. Its source may call scheme and reference.
type shader struct {
	format            fp.Format
	source            string
	scheme, reference quotient
}

var draws = map[Law]string{
	Between:    "$study.Between(params.key, index, params.low, params.high)",
	Powers:     "$study.Powers(params.key, index)",
	Circle:     "$study.Circle(params.key, index)",
	Cancelling: "$study.Cancelling(params.key, index, params.low, params.high)",
	Quadruples: "$study.Quadruple(index.x)",
	Orbits:     fmt.Sprintf("$study.Quadruple(index.x * %du)", study.OrbitSize),
}

func (s Samples) drawSource() string { return strings.ReplaceAll(drawWGSL, "DRAW", draws[s.Law]) }

func samplesShader(s Samples) shader {
	return shader{format: s.Format, source: s.drawSource() + samplesWGSL}
}

// A fusion says how much the pass that counts does by itself.
type fusion int

const (
	countOnly  fusion = iota
	withScheme        // on stored operands and references
	withAll           // draws, finds the reference and runs the scheme, with no buffer in between
)

func tallyShader(samples Samples, scheme quotient, fused fusion) shader {
	s := shader{format: samples.Format, source: recordsWGSL}
	operands, exact, result := "operands[row]", "exact[row]", "results[row]"
	if fused >= withScheme {
		s.scheme, result = scheme, "scheme(z)"
	}
	if fused == withAll {
		s.source += samples.drawSource()
		s.reference, operands, exact = samples.reference(), "draw(row)", "reference(z)"
	}
	s.source += strings.NewReplacer("OPERANDS", operands, "EXACT", exact, "RESULT", result).Replace(tallyWGSL)
	return s
}

// locateShader serves every format.
func locateShader() shader { return shader{format: fp.F32, source: recordsWGSL + locateWGSL} }

var measures = map[Measure]string{
	ByPart:     "$study.Class(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]))",
	Normwise:   "$study.NormwiseClass(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]))",
	Difference: "$study.Compare(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]), widen_quotient(rivals[pixel]))",
}

func paintShader(f fp.Format, measure Measure) shader {
	return shader{format: f, source: strings.ReplaceAll(paintWGSL, "MEASURE", measures[measure])}
}

// A pipeline is a compiled shader.
type pipeline struct {
	gpu.Pipeline
	work float64 // the instructions of its quotients, for each row
}

func (s shader) compile(ctx context.Context, device *gpu.Guard) (p pipeline, err error) {
	scheme, schemeWork, schemeErr := s.scheme.declare("scheme", s.format)
	reference, referenceWork, referenceErr := s.reference.declare("reference", s.format)
	own, err := emit.Link(library.Builtin(), kernel.Target{Format: s.format}, prelude(s.format)+s.source)
	if err := cmp.Or(schemeErr, referenceErr, err); err != nil {
		return p, err
	}
	// The scheme comes first, since it may enable f16.
	p.Pipeline, err = device.Compile(ctx, scheme+reference+own, "main")
	p.work = schemeWork + referenceWork
	return p, err
}
