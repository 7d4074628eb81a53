package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/functions"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/library"
	"github.com/argand/argand/internal/numeral"
	"github.com/argand/argand/internal/portrait"
	"github.com/argand/argand/internal/soft"
	"github.com/argand/argand/internal/study"
)

// Formula is one way to compute a complex function.
type Formula struct {
	// Function is sqrt, exp, log, log10, pow, or one of the six trigonometric and hyperbolic functions or their inverses.
	Function string `json:"function"`
	// Form is "argand" for the library's function, "textbook" for the formula as a course states it, or for sqrt also
	// "atan", which takes the argument of z to be atan(y/x).
	Form       string     `json:"form"`
	Exponent   string     `json:"exponent,omitempty"` // of pow: a complex literal, by default 1.5+0.5i
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
}

// FunctionRequest asks for a formula's values, coloured by phase and shaded by modulus, or with Errors for their classes.
// The reference is the library's function in f64, rounded to the format; in f64 only the other forms can be judged.
type FunctionRequest struct {
	Window Window `json:"window"`
	Formula
	Errors bool `json:"errors,omitempty"`
	Dark   bool `json:"dark,omitempty"` // the legend's colours for a dark page
}

var pictured = []string{
	"sqrt", "exp", "log", "log10", "pow", "sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "asinh", "acosh", "atanh",
}

const defaultExponent = "1.5+0.5i"

// A formula is a Formula ready to run.
type formula struct {
	program, reference program
	exponent           []uint64
}

func (l *Lab) formula(ctx context.Context, f fp.Format, request Formula) (ready formula, err error) {
	arithmetic := request.Arithmetic.orDefault()
	if err := cmp.Or(numeral.CheckFormat(f), l.checkArithmetic(f, arithmetic)); err != nil {
		return ready, err
	}
	if !slices.Contains(pictured, request.Function) {
		return ready, fmt.Errorf("there is no picture of %.40q; there are %s", request.Function, list(pictured))
	}
	ours, err := functions.Lookup("c"+request.Function, functions.Precise)
	if err != nil {
		return ready, err
	}
	ready.reference = program{library: library.Builtin(), function: ours.Kernel, target: kernel.Target{Format: fp.F64}}
	ready.program = program{library: library.Builtin(), target: kernel.Target{Format: f, Arithmetic: arithmetics[arithmetic]}}
	switch {
	case request.Form == "argand":
		ready.program.function = ours.Kernel
	case request.Form == "textbook":
		ready.program.function = strings.Replace(ours.Kernel, "cmath.", "textbook.", 1)
	case request.Form == "atan" && request.Function == "sqrt":
		ready.program.function = "textbook.SqrtByAtan"
	default:
		return ready, fmt.Errorf("%s has no form %.40q; choose argand or textbook, or for sqrt also atan", request.Function, request.Form)
	}
	if arithmetic == Hardware {
		// Every form calls the precise tier, which must know whether the adapter's fma is fused.
		verdict, err := l.device.Verdict(ctx)
		if err != nil {
			return ready, err
		}
		ready.program.target.UnfusedFMA = !verdict.FusedFMA
	}
	if request.Function == "pow" {
		exponent, err := parseWithin(f, "exponent", cmp.Or(strings.TrimSpace(request.Exponent), defaultExponent))
		ready.exponent = exponent[:]
		return ready, err
	}
	return ready, nil
}

// isJudged is false where the reference would be the library judging itself.
func (r formula) isJudged() bool {
	return r.program.function != r.reference.function || r.program.target.Format != fp.F64
}

// referenceAt returns the better values at some points, rounded to the formula's format.
func (l *Lab) referenceAt(ctx context.Context, r formula, points [][]uint64, progress Progress) (computed, error) {
	f := r.program.target.Format
	wide := convertedColumns(fp.F64, f, points[0], points[1], r.exponent)
	result, err := l.compute(ctx, r.reference, wide[:2], wide[2], progress)
	result.columns = convertedColumns(f, fp.F64, result.columns...)
	return result, err
}

func convertedColumns(to, from fp.Format, columns ...[]uint64) [][]uint64 {
	result := make([][]uint64, len(columns))
	for i, column := range columns {
		result[i] = make([]uint64, len(column))
		for row, x := range column {
			result[i][row] = to.Convert(from, x)
		}
	}
	return result
}

func pairAt(columns [][]uint64, row int) [2]uint64 {
	return [2]uint64{columns[0][row], columns[1][row]}
}

// judgeValue classifies a function's value as a quotient's would be. It is special where z is not finite, or where the
// function has no value; but in e4m3 a NaN is an overflow, which ClassifyPart allows for.
func judgeValue(f fp.Format, z, exact, result [2]uint64) (class uint32, steps uint64) {
	if f.HasInfinity() && (f.IsNaN(exact[0]) || f.IsNaN(exact[1])) {
		return study.Special, 0
	}
	return study.Classify(soft.Format(f), [4]uint64{z[0], z[1], f.MinNormal(), 0}, exact, result)
}

// DrawFunction computes a picture of a complex function. The lab keeps the values on the last window, so it is quickest
// to ask for all the pictures of one function and window in a row.
func (l *Lab) DrawFunction(ctx context.Context, request FunctionRequest, progress Progress) (*Picture, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (*Picture, error) { return l.drawFunction(ctx, request, progress) })
}

func (l *Lab) drawFunction(ctx context.Context, request FunctionRequest, progress Progress) (*Picture, error) {
	f := request.Window.Format
	layout, err := request.Window.Layout()
	if err != nil {
		return nil, err
	}
	r, err := l.formula(ctx, f, request.Formula)
	if err != nil {
		return nil, err
	}
	if request.Errors && !r.isJudged() {
		return nil, errors.New("no format is wider than f64, so there is nothing here to judge the library's f64 against; choose f32 or a narrower format")
	}
	points, on := request.Window.points(layout.Scene), sheet{request.Window, request.Function, request.Exponent}
	pixels := uint64(len(points[0]))
	total := pixels
	if request.Errors {
		total *= 2
	}
	values, err := l.pictures.remembered(on, r.program, func() (computed, error) {
		return l.compute(ctx, r.program, points, r.exponent, progress.part(0, total))
	})
	if err != nil {
		return nil, err
	}
	picture := &Picture{Layout: layout, Device: values.device}
	picture.Caption = fmt.Sprintf("The function %s.", request.Function)
	if r.exponent != nil {
		picture.Caption = fmt.Sprintf("z to the power %s.", ComplexOf(f, r.exponent[0], r.exponent[1]).Text)
	}
	if !request.Errors {
		picture.paintValues(request.Window, values.columns)
		return picture, nil
	}
	exact, err := l.pictures.remembered(on, r.reference, func() (computed, error) {
		return l.referenceAt(ctx, r, points, progress.part(pixels, total))
	})
	if err != nil {
		return nil, err
	}
	picture.Reference = fmt.Sprintf("Argand's %s in f64, computed on %s", request.Function, exact.device)
	picture.Legend = Legend(f)
	picture.Legend[study.Special].Meaning = "z is not finite, or has no value"
	if f == fp.F64 {
		picture.Legend[study.Exact].Meaning = "both parts are Argand's"
	}
	colours := coloursOf(picture.Legend, request.Dark)
	picture.paint(func(pixel int) (portrait.Colour, int) {
		class, _ := judgeValue(f, pairAt(points, pixel), pairAt(exact.columns, pixel), pairAt(values.columns, pixel))
		return colours[class], int(class)
	})
	picture.flag(int(study.Wrong), int(study.Special))
	return picture, nil
}

// paintValues has in its legend only the values that have no phase.
func (p *Picture) paintValues(w Window, values [][]uint64) {
	const zero, infinite, nan, hatch = 0, 1, 2, 6
	p.Wheel, p.Legend = portrait.Wheel(), []LegendEntry{
		zero:     {Name: "zero", Meaning: "both parts are zero", Light: "#0c0c10", Dark: "#0c0c10"},
		infinite: {Name: "infinite", Meaning: "a part is infinite", Light: "#ffffff", Dark: "#ffffff"},
		nan:      {Name: "NaN, hatched", Meaning: "a part is NaN", Light: "#e5302a", Dark: "#e5302a"},
	}
	colours, octaves := coloursOf(p.Legend, false), 1.0
	if w.Logarithmic {
		// Bands of one doubling would be narrower than a pixel, until the view is close.
		_, binades := w.binades()
		octaves = math.Ceil(binades * min(p.Scene.Viewport.Right-p.Scene.Viewport.Left, 2) / 24)
	}
	p.paint(func(pixel int) (portrait.Colour, int) {
		re, im := w.Format.Float64(values[0][pixel]), w.Format.Float64(values[1][pixel])
		switch {
		case math.IsNaN(re) || math.IsNaN(im):
			if (pixel%p.Scene.Width+pixel/p.Scene.Width)%hatch == 0 {
				return colours[zero], nan
			}
			return colours[nan], nan
		case math.IsInf(re, 0) || math.IsInf(im, 0):
			return colours[infinite], infinite
		case re == 0 && im == 0:
			return colours[zero], zero
		}
		return portrait.Of(re, im, octaves), -1
	})
}

// ValueRequest asks what a formula gives at Z, a complex literal.
type ValueRequest struct {
	Format fp.Format `json:"format"`
	Formula
	Z string `json:"z"`
}

// Value is what a formula gives at one point, judged as FunctionRequest describes.
type Value struct {
	Z         Complex  `json:"z"`
	Notes     []string `json:"notes,omitempty"` // on what rounding Z to the format lost
	Result    Complex  `json:"result"`
	Reference Complex  `json:"reference"`
	Class     Class    `json:"class,omitempty"` // empty for the library's function in f64
	Steps     uint64   `json:"steps,string"`
}

// ValueAt computes one pixel of a function's pictures.
func (l *Lab) ValueAt(ctx context.Context, request ValueRequest) (*Value, error) {
	return onDevice(ctx, l, request.Arithmetic != Hardware, func(l *Lab) (*Value, error) { return l.valueAt(ctx, request) })
}

func (l *Lab) valueAt(ctx context.Context, request ValueRequest) (*Value, error) {
	f := request.Format
	r, err := l.formula(ctx, f, request.Formula)
	if err != nil {
		return nil, err
	}
	z, notes, err := numeral.ParseOperand(f, "point", request.Z)
	if err != nil {
		return nil, err
	}
	point := [][]uint64{{z[0]}, {z[1]}}
	values, err := l.compute(ctx, r.program, point, r.exponent, nil)
	if err != nil {
		return nil, err
	}
	reference, err := l.referenceAt(ctx, r, point, nil)
	if err != nil {
		return nil, err
	}
	result, exact := pairAt(values.columns, 0), pairAt(reference.columns, 0)
	value := &Value{
		Z: ComplexOf(f, z[0], z[1]), Notes: notes, Result: ComplexOf(f, result[0], result[1]), Reference: ComplexOf(f, exact[0], exact[1]),
	}
	if r.isJudged() {
		class, steps := judgeValue(f, z, exact, result)
		value.Class, value.Steps = classes[class], steps
	}
	return value, nil
}
