package division

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/library"
	"github.com/argand/argand/wgsl/shaders"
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
	return shaders.Source("common") + fmt.Sprintf(`
fn widen(x: $word) -> vec2u { return %s; }
fn narrow(x: vec2u) -> $word { return %s; }

const WORKGROUP_SIZE = %du;
const COUNTERS = %du;
const REACHED_COUNTERS = %du;
const SLOTS = %du;
const NORMWISE_SLOT = %du;

`, widen, narrow, groupSize, study.Counters, reached, study.Slots, study.NormwiseSlot)
}

// reference returns what finds the samples' true quotients.
func (s Samples) reference() subject.Candidate {
	if s.isCensus() {
		return subject.Builtin("study.Bisected")
	}
	return subject.Quotient()
}

// declare returns a plan's kernel as a WGSL function from Operands to Quotient, or nothing for the zero plan. All that the
// function needs begins with its name, so one shader can hold quotients of different libraries and arithmetics.
func declare(name string, p plan.Plan) (source string, work float64, err error) {
	if p == (plan.Plan{}) {
		return "", 0, nil
	}
	linker := emit.NewShader(p.Library, p.Arithmetic, emit.Options{Prefix: name + "_"})
	part := -1
	call, err := linker.Invoke(p.Kernel, p.Working, p.SizeLimit, func(kernel.Type) string {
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
	return source, p.Work(call.Work), err
}

// A shader names a pipeline. Its source may call scheme and reference.
type shader struct {
	format            fp.Format
	source            string
	scheme, reference plan.Plan
}

var draws = map[Law]string{
	Between:    "$study.Between(params.key, index, params.low, params.high)",
	Powers:     "$study.Powers(params.key, index)",
	Circle:     "$study.Circle(params.key, index)",
	Cancelling: "$study.Cancelling(params.key, index, params.low, params.high)",
	Quadruples: "$study.Quadruple(index.x)",
	Orbits:     fmt.Sprintf("$study.Quadruple(index.x * %du)", study.OrbitSize),
}

func (s Samples) drawSource() string {
	return strings.ReplaceAll(shaders.Source("draw"), "DRAW", draws[s.Law])
}

func samplesShader(s Samples) shader {
	return shader{format: s.Format, source: s.drawSource() + shaders.Source("samples")}
}

// A fusion says how much the pass that counts does by itself. The counts are the same with each. Unfused passes have
// shaders that all studies share, so maps and short studies use those. A fused pass has a shader of its own, which is
// repaid from plan.Adapter.FusedRows samples for one scheme, and from four times as many for several.
type fusion int

const (
	countOnly  fusion = iota
	withScheme        // on stored operands and references
	withAll           // draws, finds the reference and runs the scheme, with no buffer in between
)

func (j *job) tallyShader(samples Samples, scheme subject.Candidate, fused fusion) shader {
	s := shader{format: samples.Format, source: shaders.Source("records")}
	operands, exact, result := "operands[row]", "exact[row]", "results[row]"
	if fused >= withScheme {
		s.scheme, result = j.plan(samples.Format, scheme), "scheme(z)"
	}
	if fused == withAll {
		s.source += samples.drawSource()
		s.reference, operands, exact = j.plan(samples.Format, samples.reference()), "draw(row)", "reference(z)"
	}
	s.source += strings.NewReplacer("OPERANDS", operands, "EXACT", exact, "RESULT", result).Replace(shaders.Source("tally"))
	return s
}

// locateShader serves every format.
func locateShader() shader {
	return shader{format: fp.F32, source: shaders.Source("records") + shaders.Source("locate")}
}

var measures = map[Measure]string{
	ByPart:     "$study.Class(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]))",
	Normwise:   "$study.NormwiseClass(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]))",
	Difference: "$study.Compare(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]), widen_quotient(rivals[pixel]))",
}

func paintShader(f fp.Format, measure Measure) shader {
	return shader{format: f, source: strings.ReplaceAll(shaders.Source("paint"), "MEASURE", measures[measure])}
}

// A pipeline is a compiled shader.
type pipeline struct {
	gpu.Pipeline
	work float64 // the instructions of its quotients, for each row
}

func (s shader) compile(ctx context.Context, device *gpu.Guard) (p pipeline, err error) {
	scheme, schemeWork, schemeErr := declare("scheme", s.scheme)
	reference, referenceWork, referenceErr := declare("reference", s.reference)
	own, err := emit.Link(library.Builtin(), kernel.Target{Format: s.format}, prelude(s.format)+s.source)
	if err := cmp.Or(schemeErr, referenceErr, err); err != nil {
		return p, err
	}
	// The scheme comes first, since it may enable f16.
	p.Pipeline, err = device.Compile(ctx, scheme+reference+own, "main")
	p.work = schemeWork + referenceWork
	return p, err
}
