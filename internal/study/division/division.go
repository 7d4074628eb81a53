// Package division holds the bulk of the studies of division: the tallies of a survey or a census, and the pixels of a map.
// Each draws operands, finds their true quotient, runs the schemes through package run, and judges the results. The CPU and
// an adapter run the same kernel code on the same samples, so their results are equal.
package division

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// On returns the engine that computes where a runner does.
func On(runner run.Runner) Engine {
	if runner.Device == nil {
		return CPU{}
	}
	return &GPU{runner}
}

// Job returns the job of dividing by a scheme. All studies ask for this one, so that they share its shader: a driver may
// treat its own floats differently in another.
func Job(f fp.Format, scheme subject.Candidate) plan.Job {
	return plan.Job{Candidate: scheme, Format: f, IfLarge: plan.Compile, AnyNaN: true}
}

// An Engine may be used by several goroutines.
type Engine interface {
	// Tally judges each method on the same samples.
	Tally(ctx context.Context, samples Samples, methods []subject.Candidate, progress run.Progress) ([]study.Tally, error)
	// Stage computes the operands and the exact quotient of every pixel, for any number of maps to share.
	Stage(ctx context.Context, canvas *Canvas, progress run.Progress) (Stage, error)
}

// A Stage is a canvas ready to be painted, by one goroutine at a time.
type Stage interface {
	// Paint returns a byte for each pixel, which it judges under two methods for Difference, and otherwise under one.
	Paint(ctx context.Context, measure Measure, methods []subject.Candidate, progress run.Progress) ([]byte, error)
	Release()
}

// A Measure says what a map's pixels hold.
type Measure int

// The measures, with their functions in package study.
const (
	ByPart     Measure = iota // Class
	Normwise                  // NormwiseClass
	Difference                // Compare
)

// of judges a pixel. Only Difference looks at the rival.
func (m Measure) of(f fp.Format, z [4]uint64, exact, result, rival [2]uint64) byte {
	switch m {
	case Normwise:
		return byte(study.NormwiseClass(soft.Format(f), z, exact, result))
	case Difference:
		return byte(study.Compare(soft.Format(f), z, exact, result, rival))
	}
	return byte(study.Class(soft.Format(f), z, exact, result))
}

// A Law says how a sample's index becomes operands.
type Law int

// The laws. Each is the function of package study with the same name; Orbits takes one Quadruple of each orbit.
const (
	Between Law = iota
	Powers
	Circle
	Cancelling
	Gaussian
	Quadruples
	Orbits
)

// Samples are the operands with indices from First up to First + Count.
type Samples struct {
	Format       fp.Format
	Law          Law
	Key          uint64
	Low, High    uint64 // the bounds of Between and Cancelling
	First, Count uint64
}

func (s Samples) isCensus() bool { return s.Law == Quadruples || s.Law == Orbits }

// At returns the operands with this index.
func (s Samples) At(index uint64) [4]uint64 {
	f := soft.Format(s.Format)
	switch s.Law {
	case Powers:
		return study.Powers(f, s.Key, index)
	case Circle:
		return study.Circle(f, s.Key, index)
	case Cancelling:
		return study.Cancelling(f, s.Key, index, s.Low, s.High)
	case Gaussian:
		return study.Gaussian(s.Format, s.Key, index)
	case Quadruples:
		return study.Quadruple(f, uint32(index))
	case Orbits:
		return study.Quadruple(f, uint32(index*study.OrbitSize))
	}
	return study.Between(f, s.Key, index, s.Low, s.High)
}

// A Canvas holds the arguments of study.Pixel for a whole map. Pixels are numbered row by row.
type Canvas struct {
	Format        fp.Format
	Meaning       uint32
	Key           uint64
	Columns, Rows [][2]uint64
	Fixed         [2]uint64
}

func (c *Canvas) pixels() int { return len(c.Columns) * len(c.Rows) }

// At returns the operands of a pixel.
func (c *Canvas) At(pixel int) [4]uint64 {
	across, up := c.Columns[pixel%len(c.Columns)], c.Rows[pixel/len(c.Columns)]
	return study.Pixel(soft.Format(c.Format), c.Meaning, c.Key, uint64(pixel), across, up, c.Fixed)
}
