package picture

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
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

// byAtan halves the angle atan(y/x), which is the argument of z only where x is positive.
const byAtan = "x = re(z); y = im(z); r = sqrt(sqrt(x*x + y*y)); t = atan(y/x)/2; complex(r*cos(t), r*sin(t))"

// asSubject returns the formula as the lab knows it: a subject, a candidate, and the values of any variables beside z.
func (r Formula) asSubject(f fp.Format) (s lab.Subject, candidate string, fixed map[string]string, err error) {
	if !slices.Contains(pictured, r.Function) {
		return s, "", nil, fmt.Errorf("there is no picture of %.40q; there are %s", r.Function, numeral.List(pictured))
	}
	candidate, isKnown := map[string]string{"argand": string(subject.Precise), "textbook": lab.Textbook, "atan": byAtan}[r.Form]
	if !isKnown || candidate == byAtan && r.Function != "sqrt" {
		return s, "", nil, fmt.Errorf("%s has no form %.40q; choose argand or textbook, or for sqrt also atan", r.Function, r.Form)
	}
	if fixed = map[string]string{}; r.Function == "pow" {
		var w [2]uint64
		w, err = numeral.ParseWithin(f, "exponent", cmp.Or(strings.TrimSpace(r.Exponent), defaultExponent))
		fixed["w"] = lab.ComplexOf(f, w[0], w[1]).Text
	}
	return lab.Subject{Text: "c" + r.Function}, candidate, fixed, err
}

// DrawFunction computes a picture of a complex function. The lab keeps the true values on the last window, so it is quickest
// to ask for all the pictures of one function and window in a row.
func (l *Painter) DrawFunction(ctx context.Context, request FunctionRequest, progress lab.Progress) (*Picture, error) {
	layout, err := request.Window.Layout()
	if err != nil {
		return nil, err
	}
	s, candidate, fixed, err := request.asSubject(request.Window.Format)
	if err != nil {
		return nil, err
	}
	asked := lab.MapRequest{
		Subject: s, Scene: request.Window.Scene(), Method: lab.Method{Arithmetic: request.Arithmetic},
		Candidate: candidate, Values: !request.Errors, Soonest: true,
	}
	layout.Caption = fmt.Sprintf("The function %s.", request.Function)
	if w, isPower := fixed["w"]; isPower {
		asked.Scene.Fixed, layout.Caption = "w="+w, fmt.Sprintf("z to the power %s.", w)
	}
	m, err := l.Map(ctx, asked, progress)
	if err != nil {
		return nil, err
	}
	picture := &Picture{Layout: layout, Legend: m.Legend, Flagged: m.Flagged, Judged: m.Judged, Device: m.Device, Pixels: m.Pixels(request.Dark)}
	if picture.Reference = "the true value"; !request.Errors {
		picture.Wheel, picture.Reference = colour.Wheel(), ""
	}
	return picture, nil
}

// ValueRequest asks what a formula gives at Z, a complex literal.
type ValueRequest struct {
	Format fp.Format `json:"format"`
	Formula
	Z string `json:"z"`
}

// Value is what a formula gives at one point, beside the true value.
type Value struct {
	Z         lab.Complex `json:"z"`
	Notes     []string    `json:"notes,omitempty"` // on what rounding Z to the format lost
	Result    lab.Complex `json:"result"`
	Reference lab.Complex `json:"reference"`
	Class     lab.Class   `json:"class"`
	Steps     uint64      `json:"steps,string"`
}

// ValueAt computes one pixel of a function's pictures.
func (l *Painter) ValueAt(ctx context.Context, request ValueRequest) (*Value, error) {
	s, candidate, arguments, err := request.asSubject(request.Format)
	if err != nil {
		return nil, err
	}
	z, notes, err := numeral.ParseOperand(request.Format, "point", request.Z)
	if err != nil {
		return nil, err
	}
	value := &Value{Z: lab.ComplexOf(request.Format, z[0], z[1]), Notes: notes}
	s.Also, arguments["z"] = []string{candidate}, value.Z.Hex
	explained, err := l.Explain(ctx, lab.ExplainRequest{Subject: s, Format: request.Format, Arguments: arguments, Arithmetic: request.Arithmetic})
	if err != nil {
		return nil, err
	}
	attempt := explained.Schemes[slices.IndexFunc(explained.Schemes, func(a lab.Attempt) bool { return a.Name == candidate })]
	value.Result, value.Reference, value.Class, value.Steps = attempt.Result, explained.Exact, attempt.Class, attempt.Steps
	return value, nil
}
