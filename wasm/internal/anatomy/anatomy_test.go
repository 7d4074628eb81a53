package anatomy

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/subject/cases"
	"github.com/argand/argand/lab"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestDissect(t *testing.T) {
	for _, row := range []struct {
		format fp.Format
		value  string
		want   Anatomy
	}{
		{fp.E4M3, "-13", Anatomy{"11010101", 4, "normal", "-13", "-1.625", 3, "1", "11010110", "11010100", nil}},
		{fp.E4M3, "448", Anatomy{"01111110", 4, "normal", "448", "1.75", 8, "32", "01111101", "01111110", nil}},
		{fp.E4M3, "2^-9", Anatomy{"00000001", 4, "subnormal", "0.001953125", "0.125", -6, "0.001953125", "00000000", "00000010", nil}},
		{fp.E5M2, "inf", Anatomy{"01111100", 5, "infinite", "inf", "", 0, "", "01111011", "01111100", nil}},
		{fp.F16, "0.1", Anatomy{"0010111001100110", 5, "normal", "0.0999755859375", "1.599609375", -4, "6.1e-05", "0010111001100101", "0010111001100111", nil}},
	} {
		got := must(Dissect(DissectRequest{Format: row.format, Value: row.value})).Parts[0]
		if got.Place = nil; got != row.want {
			t.Errorf("%s in %v:\n got %+v\nwant %+v", row.value, row.format, got, row.want)
		}
	}
	payload := [2]string{"11111110", "00111100"}
	if got := must(Dissect(DissectRequest{Format: fp.E5M2, Binary: payload})); got.Parts[0].Binary != payload[0] || got.Value.Text != "nan+1i" {
		t.Errorf("a NaN's bits were not kept: %+v", got)
	}
	for _, bad := range [][2]string{{"0101", "00000000"}, {"00000000", "0000000x"}, {}} {
		if _, err := Dissect(DissectRequest{Format: fp.E5M2, Binary: bad}); err == nil {
			t.Errorf("%q was taken for e5m2", bad)
		}
	}
}

func TestAnEditKeepsTheOtherPartsDigits(t *testing.T) {
	typed := DissectRequest{Format: fp.E4M3, Value: "0.123456-3.3i"}
	if got := must(Dissect(typed)); got.RoundedFrom != [2]string{"0.123456", "-3.3"} {
		t.Errorf("got %+v", got)
	}
	// The parts round to 0.125 and −3.25, whose sign is flipped here.
	typed.Binary = [2]string{"00100000", "01000101"}
	if got := must(Dissect(typed)); got.Literal != "0.123456+3.25i" || got.RoundedFrom != [2]string{"0.123456", ""} {
		t.Errorf("got %+v", got)
	}
	for value, isRounded := range map[string]bool{"0.50": false, "2^-9": false, "-0": false, "nan": false, "1e-999999": true, "1e999999": true} {
		if got := must(Dissect(DissectRequest{Format: fp.E4M3, Value: value, Real: true})); (got.RoundedFrom[0] != "") != isRounded || strings.HasSuffix(got.Literal, "i") {
			t.Errorf("%s: got %+v", value, got)
		}
	}
}

func TestAFormulaHasAGridToo(t *testing.T) {
	grid := func(text, z, given string) *Neighbourhood {
		return NeighbourhoodOf(must(lab.New(nil).Explain(t.Context(), lab.ExplainRequest{
			Subject: lab.Subject{Text: text}, Format: fp.F16, Arguments: map[string]string{"z": z}, Given: given,
		})))
	}
	// √(4i) is √2·(1 + i), and the f16 nearest to √2 is 1448/1024.
	n := grid("csqrt", "4i", "0x1.6a8p0+0x1.6ap0i")
	middle, above := n.Re.Lines[gridReach], n.Re.Lines[gridReach+1]
	if n.Re.Truth != "≈ 1.4142136" || math.Abs((n.Re.TruthAt-middle.At)/(above.At-middle.At)-(1024*math.Sqrt2-1448)) > 1e-5 {
		t.Errorf("the real axis is %+v", n.Re)
	}
	if i := slices.IndexFunc(n.Points, func(p GridPoint) bool { return p.Schemes[0] == "given" }); i < 0 || n.Points[i].Re.Steps != "+2" || n.Points[i].Im.Steps != "0" {
		t.Errorf("the points are %+v", n.Points)
	}
	if grid("abs(z)", "1", "") != nil || grid("1/z", "0", "") != nil || grid("exp(-z^2)", "60000", "") == nil {
		t.Error("a real value or a pole has a grid, or a tiny value has none")
	}
}

func TestNumberLines(t *testing.T) {
	// 20² = 400 fits and 22² = 484 does not; 0.125² is the least normal value.
	small := must(NumberLineOf(fp.E4M3))
	if small.Count != 126 || small.BelowOne != 55 || small.BelowOneShare != 55.0/126 || len(small.Values) != 127 ||
		small.Largest != "448" || small.LeastRoot != "0.125" || small.LargestRoot != "20" || small.SquareShare != 59.0/126 {
		t.Errorf("e4m3: %+v", small)
	}
	if first, last := *small.Values[1].Place, *small.Values[126].Place; first != (Place{1.0 / 512 / 448, 0}) || last != (Place{1, 1}) {
		t.Errorf("e4m3 runs from %v to %v", first, last)
	}
	wide := must(NumberLineOf(fp.F64))
	if wide.LeastRoot != "1.49e-154" || wide.LargestRoot != "1.34e+154" || wide.Count != math.Float64bits(math.MaxFloat64) || len(wide.Values) != 0 {
		t.Errorf("f64: %+v", wide)
	}
}

func neighbourhoodOf(t *testing.T, f fp.Format, x, y string, schemes ...string) *Neighbourhood {
	return NeighbourhoodOf(must(lab.New(nil).Explain(t.Context(), lab.ExplainRequest{Format: f, Dividend: x, Divisor: y, Schemes: schemes})))
}

func TestNeighbourhoodPlacesTheTruthAndTheResults(t *testing.T) {
	// 16/17 lies between 0.9375 and 1, where the gap doubles, and −4/17 between −0.25 and −0.234375.
	n := neighbourhoodOf(t, fp.E4M3, "128", "128+32i", "naive", "smith", "exact")
	middle, above, next := n.Re.Lines[gridReach], n.Re.Lines[gridReach+1], n.Re.Lines[gridReach+2]
	gap := above.At - middle.At
	if middle.Text != "0.9375" || n.Re.Truth != "≈ 0.941176" || math.Abs((n.Re.TruthAt-middle.At)/gap-1.0/17) > 1e-9 || math.Abs((next.At-above.At)/gap-2) > 1e-9 {
		t.Errorf("the real axis is %+v", n.Re)
	}
	first, last := n.Points[0], n.Points[len(n.Points)-1]
	if !slices.Contains(first.Schemes, "exact") || first.Re != (GridOffset{"0", middle.At}) || last.Schemes[0] != "naive" || last.Re.Steps != "" {
		t.Errorf("the points are %+v", n.Points)
	}
	// Smith's ratio underflows, and its zero is the 8 values from −2^−6 to −2^−9 above the answer.
	if got := neighbourhoodOf(t, fp.E4M3, "256", "16+0.015625i", "smith").Points[0].Im; got != (GridOffset{"+8", 1}) {
		t.Errorf("a result off the grid is at %+v", got)
	}
	for _, divisor := range []string{"0", "nan", "0.01"} {
		if neighbourhoodOf(t, fp.E4M3, "256", divisor, "smith") != nil {
			t.Errorf("256 / %s has a grid", divisor)
		}
	}
}

func TestTheTruthIsNearestToTheMiddleLine(t *testing.T) {
	for _, f := range fp.NamedFormats() {
		for _, z := range cases.Built(f, 1, 40) {
			n := neighbourhoodOf(t, f, lab.ComplexOf(f, z[0], z[1]).Hex, lab.ComplexOf(f, z[2], z[3]).Hex, "exact")
			if n == nil {
				continue
			}
			for _, axis := range []GridAxis{n.Re, n.Im} {
				middle := axis.Lines[slices.IndexFunc(axis.Lines, func(line GridLine) bool { return line.Steps == 0 })]
				for _, line := range axis.Lines {
					if math.Abs(line.At-axis.TruthAt) < math.Abs(middle.At-axis.TruthAt)-1e-12 || strings.Contains(axis.Truth, "Inf") {
						t.Fatalf("%+v; see: %s", axis, cases.Command(f, z))
					}
				}
			}
		}
	}
}
