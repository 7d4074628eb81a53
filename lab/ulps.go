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
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/study/ulps"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/view/axis"
)

const mostUlpsSamples = 1 << 40

// ErrNothingMeasured means that a function has no value in the range that was asked for.
var ErrNothingMeasured = errors.New("nothing was measured")

// UlpsFunctions returns the names of a tier's functions whose results need not be correctly rounded, division schemes
// apart. Ulps takes the others too.
func UlpsFunctions(tier string) ([]string, error) {
	parsed, err := subject.ParseTier(tier)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, function := range subject.All(parsed) {
		if measured, err := ulps.NewSubject(function.Name, parsed, fp.F32); err == nil && function.Bound.Steps != 0 && !measured.IsScheme() {
			names = append(names, function.Name)
		}
	}
	return names, nil
}

// Check returns the error with which Ulps would refuse the request, if any.
func (r UlpsRequest) Check() error {
	_, err := r.samples()
	return err
}

func (r UlpsRequest) samples() (*ulps.Samples, error) {
	tier, err := subject.ParseTier(r.Tier)
	if err := cmp.Or(err, numeral.CheckFormat(r.Format)); err != nil {
		return nil, err
	}
	measured, err := ulps.NewSubject(r.Function, tier, r.Format)
	if err != nil {
		return nil, err
	}
	ranges, err := r.ranges(measured)
	if err != nil {
		return nil, err
	}
	axis, isRange := measured.Domain(), ranges != nil
	if isRange {
		axis = ranges[0]
	}
	switch {
	case r.Samples > mostUlpsSamples:
		return nil, fmt.Errorf("%d samples are too many; choose at most 2^40", r.Samples)
	case !r.Exhaustive:
		count := uint64(1e4)
		if measured.JudgedByF64() {
			count = 1e6
		}
		samples := measured.Random(axis, cmp.Or(r.Samples, count), r.Seed)
		samples.Ranges = ranges
		return samples, nil
	case len(measured.Inputs) > 1:
		return nil, fmt.Errorf("only a function of one real argument can be tried exhaustively, and %s takes %d numbers", measured.Name, len(measured.Inputs))
	case isRange && measured.Every(axis).Count() <= 1<<32:
		return measured.Every(axis), nil
	case axis.Format == fp.F64:
		return nil, fmt.Errorf("there are too many f64 arguments of %s to try them all; choose a range of at most 2^32 values, or a narrower format", measured.Name)
	}
	return measured.Whole(), nil
}

// ranges returns an axis for each parameter, or nil if the request bounds none.
func (r UlpsRequest) ranges(measured *ulps.Subject) (ranges []ulps.Axis, err error) {
	given := append([]Bounds{{r.Low, r.High}}, r.Further...)
	switch params := len(measured.Params); {
	case len(given) == 1 && given[0] == Bounds{}:
		return nil, nil
	case len(given) == 1:
		given = slices.Repeat(given, params)
	case len(given) != params:
		return nil, fmt.Errorf("%s takes %s, and there are %d ranges; give one for all, or one for each", measured.Name, numeral.Plural(params, "argument"), len(given))
	}
	for i, param := range measured.Params {
		var axis ulps.Axis
		if param.Kind == subject.Integer {
			axis, err = given[i].integers()
		} else {
			axis, err = given[i].narrow(measured.Domain())
		}
		if err != nil {
			return nil, fmt.Errorf("%s of %s: %w", param.Name, measured.Name, err)
		}
		ranges = append(ranges, axis)
	}
	return ranges, nil
}

// integers returns the int32s within the bounds, as an axis in f64.
func (r Bounds) integers() (ulps.Axis, error) {
	const f = fp.F64
	axis, err := r.narrow(ulps.NewAxis(f, f.Neg(f.Max()), f.Max()))
	low, high := max(math.Ceil(f.Float64(axis.Low)), math.MinInt32), min(math.Floor(f.Float64(axis.High)), math.MaxInt32)
	if err != nil || low > high {
		return axis, cmp.Or(err, errors.New("its range holds no 32-bit integer; give each argument a range of its own"))
	}
	return ulps.NewAxis(f, f.FromFloat64(low+0), f.FromFloat64(high+0)), nil
}

// narrow puts the bounds in place of an axis's. They are rounded inwards, unless they are one number, which is rounded
// to the nearest value.
func (r Bounds) narrow(axis ulps.Axis) (ulps.Axis, error) {
	f, ends := axis.Format, [2]uint64{axis.Low, axis.High}
	asked := [2]float64{f.Float64(axis.Low), f.Float64(axis.High)}
	for i, text := range [2]string{r.Low, r.High} {
		if text == "" {
			continue
		}
		end, err := literal.Real(fp.F64, text)
		if err == nil && fp.F64.IsNaN(end) {
			err = fmt.Errorf("%s is not a number", literal.Quote(text))
		}
		if err != nil {
			return axis, fmt.Errorf("the range's %s end: %w", [2]string{"low", "high"}[i], err)
		}
		asked[i] = fp.F64.Float64(end)
		if ends[i], err = literal.Real(f, text); err != nil || !f.IsFinite(ends[i]) {
			ends[i] = f.CopySign(f.Max(), f.FromFloat64(math.Copysign(1, asked[i])))
		}
	}
	if asked[1] < asked[0] {
		return axis, fmt.Errorf("the range from %g to %g is empty; put the lower end first", asked[0], asked[1])
	}
	isOneValue := asked[0] == asked[1] && f.IsFinite(f.FromFloat64(asked[0])) && f.IsZero(ends[0]) == (asked[0] == 0)
	if !isOneValue && f.Float64(ends[0]) < asked[0] {
		ends[0] = f.Next(ends[0], 1)
	}
	if !isOneValue && f.Float64(ends[1]) > asked[1] {
		ends[1] = f.Next(ends[1], -1)
	}
	if !f.IsFinite(ends[0]) || !f.IsFinite(ends[1]) || f.Less(ends[1], ends[0]) {
		return axis, fmt.Errorf("%v has no finite value from %g to %g; choose a wider range or format", f, asked[0], asked[1])
	}
	if f.IsZero(ends[0]) && f.IsZero(ends[1]) {
		ends = [2]uint64{f.Neg(0), 0}
	}
	return ulps.NewAxis(f, ends[0], ends[1]), nil
}

// Ulps measures the error of a function where the lab computes. A seed gives the same samples on every device.
func (l *Lab) Ulps(ctx context.Context, request UlpsRequest, progress Progress) (*UlpsReport, error) {
	return onDevice(ctx, l, !strings.EqualFold(strings.TrimSpace(request.Tier), string(subject.Fast)), func(l *Lab) (*UlpsReport, error) { return l.measureUlps(ctx, request, progress) })
}

func (l *Lab) measureUlps(ctx context.Context, request UlpsRequest, progress Progress) (*UlpsReport, error) {
	samples, err := request.samples()
	if err != nil {
		return nil, err
	}
	if samples.Tier == subject.Fast && l.device == nil {
		return nil, errors.New("the fast tier is a WebGPU adapter's built-ins, and the CPU has none to measure; choose the device gpu")
	}
	planned, err := l.runner.Plan(ctx, samples.Job())
	if err != nil {
		return nil, err
	}
	findings, err := samples.Measure(ctx, l.runner, progress)
	if err != nil {
		return nil, err
	}
	span := samples.Axis
	hasValue := func(f ulps.Finding) bool { return f.HasValue(samples.Output) }
	if samples.Tier != subject.Fast && !slices.ContainsFunc(findings, hasValue) {
		return nil, fmt.Errorf("%w: %s in %v is NaN, or has a pole, at the arguments tried from %s to %s", ErrNothingMeasured,
			samples.Name, request.Format, span.Format.Text(span.Low), span.Format.Text(span.High))
	}
	report := &UlpsReport{
		Version: Version, Study: "ulps", Function: samples.Name, Tier: string(samples.Tier), Format: request.Format,
		Device: l.place().Name, Arithmetic: "ieee", Judge: "math/big", Samples: samples.Count(), Seed: request.Seed,
		Exhaustive: samples.Exhaustive, Low: numberOf(span.Format, span.Low), High: numberOf(span.Format, span.High),
		Bound: samples.Bound.Text, X: axis.OfArgument(samples), Bins: axis.Bins(span),
	}
	for i, r := range samples.Ranges {
		report.Ranges = append(report.Ranges, UlpsRange{samples.Params[i].Name, numberOf(r.Format, r.Low), numberOf(r.Format, r.High)})
	}
	if planned.Arithmetic.Hardware {
		report.Arithmetic = string(Hardware)
	}
	if samples.JudgedByF64() {
		report.Judge = "f64"
	}
	held := true
	for i, finding := range findings {
		report.Parts = append(report.Parts, partOf(samples.Subject, i, finding))
		held = held && (finding.Farthest == nil || finding.Farthest.Steps <= uint64(samples.Bound.Steps))
	}
	if samples.Bound.Steps != subject.NoSteps {
		report.BoundSteps, report.Held = &samples.Bound.Steps, &held
	}
	return report, nil
}

func partOf(measured *ulps.Subject, i int, finding ulps.Finding) UlpsPart {
	part := UlpsPart{
		Name: measured.Parts[i], Unit: "ulp", Judged: finding.Judged, Misrounded: finding.Misrounded,
		Worst: ulpsCase(measured, i, finding.Worst), Farthest: ulpsCase(measured, i, finding.Farthest), Points: []UlpsPoint{},
	}
	if part.Name == ulps.Norm {
		part.Unit = "roundoff"
	}
	for bin, worst := range finding.Bins {
		if worst != nil {
			part.Points = append(part.Points, UlpsPoint{Bin: bin, UlpsCase: *ulpsCase(measured, i, worst)})
		}
	}
	worst := 0.0
	for _, point := range part.Points {
		worst = max(worst, float64(point.Error))
	}
	var height func(float64) float64
	part.Y, height = axis.OfErrors(part.Unit, worst)
	for i, point := range part.Points {
		part.Points[i].Height = height(float64(point.Error))
	}
	return part
}

func ulpsCase(measured *ulps.Subject, part int, c *ulps.Case) *UlpsCase {
	if c == nil {
		return nil
	}
	result := func(parts []uint64) string {
		if part == len(parts) {
			return ComplexOf(measured.Output, parts[0], parts[1]).Text
		}
		return numberOf(measured.Output, parts[part]).Text
	}
	found := &UlpsCase{Error: Roundoffs(c.Ulps), Steps: c.Steps, Got: result(c.Got), Want: result(c.Want)}
	scalar := 0
	for _, param := range measured.Params {
		var text, hex string
		switch f, x := measured.Inputs[scalar], c.Args[scalar]; param.Kind {
		case subject.Complex:
			z := ComplexOf(f, x, c.Args[scalar+1])
			text, hex = z.Text, z.Hex
		case subject.Integer:
			text = fmt.Sprint(int32(x))
			hex = text
		default:
			number := numberOf(f, x)
			text, hex = number.Text, number.Hex
		}
		found.Arguments, found.Hex = append(found.Arguments, text), append(found.Hex, hex)
		scalar += param.Kind.Scalars()
	}
	return found
}
