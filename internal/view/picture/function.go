package picture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
	"github.com/argand/argand/internal/plan"
	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/view/colour"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

// Formula is one way to compute a complex function.
type Formula struct {
	// Function is sqrt, exp, log, log10, pow, or one of the six trigonometric and hyperbolic functions or their inverses.
	Function string `json:"function"`
	// Form is "argand" for the library's function, "textbook" for the formula as a course states it, or for sqrt also
	// "atan", which takes the argument of z to be atan(y/x).
	Form       string         `json:"form" ts:"'argand' | 'textbook' | 'atan'"`
	Exponent   string         `json:"exponent,omitempty"` // of pow: a complex literal, by default 1.5+0.5i
	Arithmetic lab.Arithmetic `json:"arithmetic,omitempty"`
}

// FunctionRequest asks for a formula's values, coloured by phase and shaded by modulus, or with Errors for their classes.
// The reference is the library's function in f64, rounded to the format; in f64 only the other forms can be judged.
type FunctionRequest struct {
	Window scene.Window `json:"window"`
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
	program, reference plan.Job
	exponent           []uint64
}

func (l *Painter) formula(ctx context.Context, f fp.Format, request Formula) (ready formula, err error) {
	under, err := l.Candidate(f, lab.Method{Arithmetic: request.Arithmetic})
	if err != nil {
		return ready, err
	}
	if !slices.Contains(pictured, request.Function) {
		return ready, fmt.Errorf("there is no picture of %.40q; there are %s", request.Function, numeral.List(pictured))
	}
	ours, err := subject.Lookup("c"+request.Function, subject.Precise)
	if err != nil {
		return ready, err
	}
	ready.reference, ready.program = pictureJob(fp.F64, subject.Builtin(ours.Kernel)), pictureJob(f, subject.Builtin(ours.Kernel))
	ready.program.Arithmetic = under.Arithmetic
	switch {
	case request.Form == "argand":
	case request.Form == "textbook":
		ready.program.Kernel = strings.Replace(ours.Kernel, "cmath.", "textbook.", 1)
	case request.Form == "atan" && request.Function == "sqrt":
		ready.program.Kernel = "textbook.SqrtByAtan"
	default:
		return ready, fmt.Errorf("%s has no form %.40q; choose argand or textbook, or for sqrt also atan", request.Function, request.Form)
	}
	if under.Arithmetic.Hardware {
		// Every form calls the precise tier, which must know whether the adapter's fma is fused.
		if err := l.WithRunner(ctx, false, func(runner run.Runner) error {
			verdict, err := runner.Device.Verdict(ctx)
			ready.program.Arithmetic.UnfusedFMA = !verdict.FusedFMA
			return err
		}); err != nil {
			return ready, err
		}
	}
	if request.Function == "pow" {
		exponent, err := numeral.ParseWithin(f, "exponent", cmp.Or(strings.TrimSpace(request.Exponent), defaultExponent))
		ready.exponent = exponent[:]
		return ready, err
	}
	return ready, nil
}

// isJudged is false where the reference would be the library judging itself.
func (r formula) isJudged() bool {
	return r.program.Kernel != r.reference.Kernel || r.program.Format != fp.F64
}

// referenceAt returns the better values at some points, rounded to the formula's format.
func (l *Painter) referenceAt(ctx context.Context, r formula, points [][]uint64, progress lab.Progress) (computed, error) {
	f := r.program.Format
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

// DrawFunction computes a picture of a complex function. The painter keeps the values on the last window, so it is quickest
// to ask for all the pictures of one function and window in a row.
func (l *Painter) DrawFunction(ctx context.Context, request FunctionRequest, progress lab.Progress) (*Picture, error) {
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
	points, on := request.Window.Points(layout.Scene), sheet{request.Window, request.Function, request.Exponent}
	pixels := uint64(len(points[0]))
	total := pixels
	if request.Errors {
		total *= 2
	}
	values, err := l.remembered(on, r.program, func() (computed, error) {
		return l.compute(ctx, r.program, points, r.exponent, progress.Part(0, total))
	})
	if err != nil {
		return nil, err
	}
	picture := &Picture{Layout: layout, Device: values.device}
	picture.Caption = fmt.Sprintf("The function %s.", request.Function)
	if r.exponent != nil {
		picture.Caption = fmt.Sprintf("z to the power %s.", lab.ComplexOf(f, r.exponent[0], r.exponent[1]).Text)
	}
	if !request.Errors {
		picture.paintValues(request.Window, values.columns[0], values.columns[1])
		return picture, nil
	}
	exact, err := l.remembered(on, r.reference, func() (computed, error) {
		return l.referenceAt(ctx, r, points, progress.Part(pixels, total))
	})
	if err != nil {
		return nil, err
	}
	picture.Reference = fmt.Sprintf("Argand's %s in f64, computed on %s", request.Function, exact.device)
	picture.Legend = colour.Errors(f)
	picture.Legend[study.Special].Meaning = "z is not finite, or has no value"
	if f == fp.F64 {
		picture.Legend[study.Exact].Meaning = "both parts are Argand's"
	}
	cells := make([]byte, pixels)
	for pixel := range cells {
		class, _ := judgeValue(f, pairAt(points, pixel), pairAt(exact.columns, pixel), pairAt(values.columns, pixel))
		cells[pixel] = byte(class)
	}
	picture.Legend.Tally(cells)
	picture.Pixels = picture.Legend.Paint(cells, request.Dark)
	picture.flag(study.Wrong, study.Special)
	return picture, nil
}

func (p *Picture) paintValues(w scene.Window, re, im []uint64) {
	octaves := 1.0
	if w.Logarithmic {
		// Bands of one doubling would be narrower than a pixel, until the view is close.
		_, binades := w.Binades()
		octaves = math.Ceil(binades * min(p.Scene.Viewport.Right-p.Scene.Viewport.Left, 2) / 24)
	}
	p.Wheel = colour.Wheel()
	p.Pixels, p.Legend = colour.PaintValues(p.Scene.Width, p.Scene.Height, octaves, func(pixel int) (float64, float64) {
		return w.Format.Float64(re[pixel]), w.Format.Float64(im[pixel])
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
	Z         lab.Complex `json:"z"`
	Notes     []string    `json:"notes,omitempty"` // on what rounding Z to the format lost
	Result    lab.Complex `json:"result"`
	Reference lab.Complex `json:"reference"`
	Class     lab.Class   `json:"class,omitempty"` // empty for the library's function in f64
	Steps     uint64      `json:"steps,string"`
}

// ValueAt computes one pixel of a function's pictures.
func (l *Painter) ValueAt(ctx context.Context, request ValueRequest) (*Value, error) {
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
		Z: lab.ComplexOf(f, z[0], z[1]), Notes: notes, Result: lab.ComplexOf(f, result[0], result[1]), Reference: lab.ComplexOf(f, exact[0], exact[1]),
	}
	if r.isJudged() {
		class, steps := judgeValue(f, z, exact, result)
		value.Class, value.Steps = lab.Class(colour.Errors(f)[class].Name), steps
	}
	return value, nil
}
