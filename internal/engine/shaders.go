package engine

import (
	"context"
	_ "embed"
	"fmt"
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
	//go:embed shaders/bisect.wgsl
	bisectWGSL string
	//go:embed shaders/paint.wgsl
	paintWGSL string
	//go:embed shaders/tally.wgsl
	tallyWGSL string
)

const (
	groupSize  = 128
	pixelsEach = 16
)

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
	return commonWGSL + fmt.Sprintf(`
fn widen(x: $word) -> vec2u { return %s; }
fn narrow(x: vec2u) -> $word { return %s; }

const GROUP_SIZE = %du;
const PIXELS_EACH = %du;
const KINDS = %du;
const COUNTERS = %du;
const SLOTS = %du;
const NORMWISE_SLOT = %du;

`, widen, narrow, groupSize, pixelsEach, Kinds, study.Counters, study.Slots, study.NormwiseSlot)
}

// A shader names a pipeline.
type shader struct {
	format        fp.Format
	source, entry string
	// For schemeWGSL:
	library    *kernel.Library
	function   string
	arithmetic kernel.Arithmetic
}

func studyShader(f fp.Format, source string) shader {
	return shader{format: f, source: source, entry: "main", library: library.Builtin()}
}

func schemeShader(f fp.Format, m Method) shader {
	if m.Exact {
		return exactShader(f)
	}
	return shader{f, schemeWGSL, "main", m.Library, m.Function, m.Arithmetic}
}

func exactShader(f fp.Format) shader {
	return shader{format: f, source: schemeWGSL, entry: "main", library: library.Builtin(), function: tuned.Replaces}
}

var draws = map[Law]string{
	Between:    "$study.Between(params.key, index, params.low, params.high)",
	Powers:     "$study.Powers(params.key, index)",
	Circle:     "$study.Circle(params.key, index)",
	Cancelling: "$study.Cancelling(params.key, index, params.low, params.high)",
	Quadruples: "$study.Quadruple(index.x)",
	Orbits:     fmt.Sprintf("$study.Quadruple(index.x * %du)", study.OrbitSize),
}

func drawShader(s Samples) shader {
	return studyShader(s.Format, strings.ReplaceAll(drawWGSL, "DRAW", draws[s.Law]))
}

var measures = map[Measure]string{
	ByPart:     "$study.Class(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]))",
	Normwise:   "$study.NormwiseClass(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]))",
	Difference: "$study.Compare(z, widen_quotient(exact[pixel]), widen_quotient(results[pixel]), widen_quotient(rivals[pixel]))",
}

func paintShader(f fp.Format, measure Measure) shader {
	return studyShader(f, strings.ReplaceAll(paintWGSL, "MEASURE", measures[measure]))
}

// A pipeline is a compiled shader.
type pipeline struct {
	gpu.Pipeline
	work float64 // a scheme's instructions for each row
}

func (s shader) compile(ctx context.Context, device gpu.Device) (p pipeline, err error) {
	linker := emit.NewShader(s.library, s.arithmetic, emit.Options{})
	source := linker.Resolve(prelude(s.format)+s.source, s.format)
	if s.function != "" {
		name, function, err := linker.Add(s.function, s.format)
		if err != nil {
			return p, err
		}
		p.work = function.Cost.Work
		var operands []string
		for i, input := range function.Inputs() {
			operands = append(operands, linker.Decode(input, fmt.Sprintf("z[%d]", i)))
		}
		call := name + "(" + strings.Join(operands, ", ") + ")"
		source = strings.NewReplacer("SCHEME", call, "PARTS", strings.Join(linker.Scatter(function.Result, "result"), ", ")).Replace(source)
	}
	if source, err = linker.Text(source); err != nil {
		return p, err
	}
	p.Pipeline, err = device.Compile(ctx, source, s.entry)
	return p, err
}
