package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/study/ulps"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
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
		if measured, err := ulps.NewSubject(formula.Of(function), parsed, fp.F32, nil); err == nil && function.Bound.Steps != 0 && !measured.IsScheme() {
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

func (r UlpsRequest) subject() Subject {
	return Subject{Text: r.Function, Real: r.Real, Also: r.Also, Tier: r.Tier}
}

func (r UlpsRequest) samples() (*ulps.Samples, error) {
	read, tier, err := r.subject().read()
	if err := cmp.Or(err, numeral.CheckFormat(r.Format)); err != nil {
		return nil, err
	}
	measured, err := ulps.NewSubject(read, tier, r.Format, r.Fixed)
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
	count := cmp.Or(r.Samples, 1e4)
	if measured.IsRealF32() {
		count = cmp.Or(r.Samples, 1e6)
	}
	switch {
	case r.Samples > mostUlpsSamples:
		return nil, fmt.Errorf("%d samples are too many; choose at most 2^40", r.Samples)
	case r.Distribution != "" && (r.Distribution != "gaussian" || isRange || r.Exhaustive):
		return nil, errors.New("the only distribution here is gaussian, which goes with no range; a survey has the others")
	case r.Distribution != "":
		return measured.Gaussian(count, r.Seed), nil
	case !r.Exhaustive:
		samples := measured.Random(axis, count, r.Seed)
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
	case len(given) == 1 && given[0] == Bounds{} && len(r.Ranges) == 0:
		return nil, nil
	case len(given) == 1:
		given = slices.Repeat(given, params)
	case len(given) != params:
		return nil, fmt.Errorf("%s takes %s, and there are %d ranges; give one for all, or one for each", measured.Name, numeral.Plural(params, "argument"), len(given))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Ranges)) {
		at := slices.IndexFunc(measured.Params, func(param subject.Value) bool { return param.Name == name })
		if at < 0 {
			_, _, err := measured.Trial.Find(name)
			return nil, cmp.Or(err, fmt.Errorf("%s has both a range and a value; leave one out", name))
		}
		given[at] = r.Ranges[name]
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
	axis, err := r.narrow(wholeAxis(f))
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
	return onDevice(ctx, l, request.subject().isMovable(request.Method.Arithmetic), func(l *Lab) (*UlpsReport, error) { return l.measureUlps(ctx, request, progress) })
}

func (l *Lab) measureUlps(ctx context.Context, request UlpsRequest, progress Progress) (*UlpsReport, error) {
	samples, err := request.samples()
	if err != nil {
		return nil, err
	}
	if samples.Tier == subject.Fast && l.device == nil {
		return nil, errNoFastTier
	}
	candidate := ""
	if request.Candidate != "" || request.Method != (Method{}) {
		c := &contest{format: request.Format, subject: request.subject(), trial: samples.Trial}
		m, err := l.mapped(c, request.Candidate, request.Method)
		if err := cmp.Or(err, c.checkSchemes([]string{request.Method.Scheme}, request.Candidate)); err != nil {
			return nil, err
		}
		function, _ := m.formula.Function(m.way) // it has been compiled
		if m.name == string(samples.Tier) {      // which would not tell one function's report from another's
			m.name = samples.Name
		}
		if candidate = m.String(); m.formula != samples.Trial.Formula || m.arithmetic != IEEE {
			samples.Bound = subject.Bound{Steps: subject.NoSteps, Text: "none"}
		}
		samples.Measured, samples.Results = m.Candidate, function.Results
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
	hasValue := func(f ulps.Finding) bool { return f.HasValue(samples.Trial.Output) }
	if samples.Tier != subject.Fast && !slices.ContainsFunc(findings, hasValue) {
		return nil, fmt.Errorf("%w: %s in %v is NaN, or has a pole, at the arguments tried from %s to %s", ErrNothingMeasured,
			samples.Name, request.Format, span.Format.Text(span.Low), span.Format.Text(span.High))
	}
	report := &UlpsReport{
		Version: Version, Study: "ulps", Function: samples.Name, Candidate: candidate, Tier: string(samples.Tier), Format: request.Format,
		Device: l.place().Name, Arithmetic: cmp.Or(subject.ArithmeticName(planned.Arithmetic), string(Hardware)), Judge: "reference", Samples: samples.Count(), Seed: request.Seed,
		Exhaustive: samples.Exhaustive, Low: numberOf(span.Format, span.Low), High: numberOf(span.Format, span.High),
		Bound: samples.Bound.Text, X: axis.OfArgument(samples), Bins: axis.Bins(span),
	}
	for i, r := range samples.Ranges {
		report.Ranges = append(report.Ranges, UlpsRange{samples.Params[i].Name, numberOf(r.Format, r.Low), numberOf(r.Format, r.High)})
	}
	if samples.IsSieved() {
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
		Name: measured.Parts[i], Unit: "ulp", Judged: finding.Judged, Misrounded: finding.Misrounded, Undecided: finding.Undecided,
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
			return ComplexOf(measured.Trial.Output, parts[0], parts[1]).Text
		}
		return numberOf(measured.Trial.Output, parts[part]).Text
	}
	found := &UlpsCase{Error: Roundoffs(c.Ulps), Steps: c.Steps, Got: result(c.Got), Want: result(c.Want)}
	for _, argument := range argumentsOf(measured.Trial.Variables, measured.Format, c.Args) {
		found.Arguments, found.Hex = append(found.Arguments, argument.Text), append(found.Hex, argument.Hex)
	}
	return found
}
