// Package plan decides how a candidate is computed: by which of its variants, under which arithmetic, in which shader and
// in slices of what size. It also says what an adapter can afford, from which a study sizes its own passes. It knows
// a device only by some facts about it, so it is tested without one; packages run and gpu carry its plans out.
package plan

import (
	"math"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/plan/spot"
	"github.com/argand/argand/internal/plan/trust"
	"github.com/argand/argand/internal/subject"
)

// A Job is a candidate to be computed in a format.
type Job struct {
	subject.Candidate
	Format fp.Format
	Rows   uint64 // in all, as far as is known
	IfLarge
	// LongLoops says that the loops of one row may make any number of trips.
	LongLoops bool
	// AnyNaN says that the sign and the payload of a NaN among the results do not matter.
	AnyNaN bool
	// InVectors is the runner's to set. It says that a function of the kernel's name has vector code that this CPU can run.
	InVectors bool
}

// IfLarge says what becomes of a function that would take an adapter too long to compile.
type IfLarge int

// The choices.
const (
	Interpret IfLarge = iota // on the adapter
	Compile                  // all the same, for a study whose other passes use its buffers
	UseCPU                   // which interprets sooner, unless the job is about the adapter's own floats
)

// A Variant is a way to run a kernel function.
type Variant int

// The variants.
const (
	Columns  Variant = iota // the column runner, on the CPU
	Compiled                // compiled Go, a row at a time
	Blocks                  // vector code, or a formula's functions one after another, on blocks of rows
	Quotient                // package divide's own code for the correctly rounded quotient in a narrow format
	Shader                  // printed WGSL, or the interpreter's above the SizeLimit
	Tuned                   // a shader for the correctly rounded f32 quotient, on the adapter's own floats
)

// A Plan is the fastest way to the bits that a job is promised.
type Plan struct {
	Variant
	// The candidate is what runs, with the arithmetic that was chosen for it.
	subject.Candidate
	// Format is that of the operands and the results, and Working that of the computation: f32 in the fast tier.
	Format, Working fp.Format
	SizeLimit       float64
	AnyNaN          bool
}

// Target returns what the plan's kernel is specialised for.
func (p Plan) Target() kernel.Target {
	return kernel.Target{Format: p.Working, Arithmetic: p.Arithmetic}
}

// OnAdapter reports whether the plan is for an adapter, and not for the CPU.
func (p Plan) OnAdapter() bool { return p.Variant >= Shader }

func start(job Job) Plan {
	p := Plan{Candidate: job.Candidate, Format: job.Format, Working: job.Format}
	if job.Function != nil {
		p.Arithmetic = kernel.Arithmetic{}
		if job.Function.Tier == subject.Fast {
			p.Working = fp.F32
		}
	}
	return p
}

// OnCPU returns the plan for the CPU.
func OnCPU(job Job) Plan {
	p := start(job)
	// The quotient has just one NaN.
	p.AnyNaN = job.AnyNaN || job.IsQuotient()
	isNative := (p.Working == fp.F32 || p.Working == fp.F64) && p.Arithmetic == kernel.Arithmetic{}
	switch function, isCompiled := p.Compiled(p.Working); {
	case !isNative && job.IsQuotient():
		p.Variant = Quotient
	case !isNative:
	case p.Recipe != nil && p.Recipe.Kernel == p.Kernel:
		p.Variant = Blocks
	case isCompiled && job.InVectors:
		p.Variant, p.Recipe = Blocks, function.Recipe()
	case isCompiled:
		p.Variant = Compiled
	}
	return p
}

// Choose returns the plan where there is an adapter. It asks for the verdict on that adapter's floats only if the plan
// depends on it.
func (a Adapter) Choose(job Job, verdict func() (trust.Verdict, error)) (Plan, error) {
	p := start(job)
	p.Variant, p.SizeLimit = Shader, a.SizeLimit
	mayTune := job.IsQuotient() && job.Format == fp.F32 && job.Rows >= a.TunedRows
	switch f := job.Function; {
	case f == nil && job.CallsPrecise && p.Arithmetic.Hardware:
		found, err := verdict()
		if err != nil {
			return p, err
		}
		p.Arithmetic.UnfusedFMA = !found.FusedFMA
	case f == nil:
	case f.Tier == subject.Fast:
		p.Arithmetic.Hardware = true
	case mayTune || job.Format == fp.F32 && !f.Soft:
		found, err := verdict()
		if err != nil {
			return p, err
		}
		if p.Arithmetic = found.Arithmetic(); mayTune && p.Arithmetic.Hardware {
			p.Variant, p.Kernel = Tuned, "tuned.Quotient"
		}
	}
	switch {
	case job.IfLarge == Compile:
		p.SizeLimit = math.Inf(1)
	case job.IfLarge == UseCPU && !p.Arithmetic.Hardware:
		function, err := p.Library.Specialize(p.Kernel, p.Target())
		if err != nil || function.Cost.Size > a.SizeLimit || job.LongLoops && !math.IsInf(a.MostTrips, 1) {
			return OnCPU(job), err
		}
	}
	return p, nil
}

// Key returns what a job's plan depends on, so that jobs of different lengths find the same thing in a Cache.
func (a Adapter) Key(job Job) any {
	type key struct {
		Adapter
		Job
	}
	if job.Rows < a.TunedRows || !job.IsQuotient() {
		job.Rows = 0
	} else {
		job.Rows = Endless
	}
	return key{a, job}
}

// Work returns about how many instructions a row runs, given the most that it can. The most is several times too much for
// the tuned quotient, since it counts the stages that a GPU skips.
func (p Plan) Work(most float64) float64 {
	if p.Variant == Tuned {
		return 400
	}
	return most
}

// Check returns what the plan's results must be on telling rows.
func (p Plan) Check() spot.Subject {
	switch {
	case p.Function == nil:
		return spot.Kernel(p.Library, p.Kernel, p.Target())
	case p.Variant == Tuned:
		return spot.Function(*p.Function, p.Format, kernel.Target{Format: p.Format})
	}
	return spot.Function(*p.Function, p.Format, p.Target())
}
