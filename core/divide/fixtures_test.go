package divide_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
)

// fixtureRow is one answer of a real library.
type fixtureRow struct {
	format   fp.Format
	operands quad
	answer   quotient
}

const spreadRows = 20

// recordedLibraries returns those that the catalogue says were run. Go is not recorded, since it is always at hand.
func recordedLibraries() []divide.Library {
	return slices.DeleteFunc(divide.Libraries(), func(l divide.Library) bool { return l.Checked != divide.Running || l.Name == "Go" })
}

func TestFixtures(t *testing.T) {
	for _, library := range recordedLibraries() {
		t.Run(library.Aliases[0], func(t *testing.T) {
			rows := readFixture(t, library)
			if len(rows) < spreadRows {
				t.Fatalf("only %d answers are recorded", len(rows))
			}
			for _, f := range compiledFormats {
				var operands []quad
				var answers []quotient
				for _, row := range rows {
					if row.format == f {
						operands, answers = append(operands, row.operands), append(answers, row.answer)
					}
				}
				checkAgreement(t, library, f, operands, answers)
			}
		})
	}
}

func TestGoIsGosOwnOperator(t *testing.T) {
	if runtimeContracts() {
		t.Skip("in this build Go's own division fuses some products; the scheme stands for a build that fuses none")
	}
	scheme := mustLookup(t, "go")
	operator := divide.Scheme{
		F32: func(a, b, c, d float32) (re, im float32) {
			q := complex(a, b) / complex(c, d)
			return real(q), imag(q)
		},
		F64: func(a, b, c, d float64) (re, im float64) {
			q := complex(a, b) / complex(c, d)
			return real(q), imag(q)
		},
	}
	for _, f := range compiledFormats {
		operands := mixedQuads(f)
		checkAgreement(t, scheme.Libraries[0], f, operands, evaluate(t, operator, f, "", operands))
	}
}

// runtimeContracts reports whether the Go compiler fused products into sums in this build, the runtime's included.
func runtimeContracts() bool {
	if runtime.GOARCH != "amd64" {
		return !slices.Contains([]string{"386", "arm", "wasm"}, runtime.GOARCH)
	}
	build, _ := debug.ReadBuildInfo()
	return slices.ContainsFunc(build.Settings, func(s debug.BuildSetting) bool { return s.Key == "GOAMD64" && s.Value >= "v3" })
}

// tellingRows picks operands that tell the library from every other scheme and arithmetic that it differs from, and
// adds an even spread of the rest.
func tellingRows(t *testing.T, library divide.Library, f fp.Format, operands []quad, answers []quotient) []fixtureRow {
	t.Helper()
	var picked []int
	tellFrom := func(rival []quotient) {
		var differing []int
		for i := range rival {
			if !rival[i].same(f, answers[i]) {
				differing = append(differing, i)
			}
		}
		// The first is a moderate operand if any is, and the last an extreme one.
		if len(differing) > 0 {
			picked = append(picked, differing[0], differing[len(differing)-1])
		}
	}
	for _, scheme := range divide.Schemes() {
		if scheme.Supports(f) {
			tellFrom(evaluate(t, scheme, f, "", operands))
		}
	}
	for _, arithmetic := range []string{"ftz", "fma", "ftz+fma"} {
		tellFrom(evaluate(t, mustLookup(t, library.Scheme), f, arithmetic, operands))
	}
	for i := range spreadRows {
		picked = append(picked, i*len(operands)/spreadRows)
	}
	slices.Sort(picked)
	var rows []fixtureRow
	for _, i := range slices.Compact(picked) {
		rows = append(rows, fixtureRow{f, operands[i], answers[i]})
	}
	return rows
}

func fixturePath(library divide.Library) string {
	return filepath.Join("testdata", "peers", library.Aliases[0]+".csv")
}

func fixtureHeader(library divide.Library) string {
	return fmt.Sprintf("# Answers of %v, recorded by TestPeers.\nformat,a,b,c,d,re,im\n", library)
}

func writeFixture(t *testing.T, library divide.Library, rows []fixtureRow) {
	t.Helper()
	text := []byte(fixtureHeader(library))
	for _, row := range rows {
		text = append(text, row.format.String()...)
		for _, x := range append(row.operands[:], row.answer[:]...) {
			text = append(append(text, ','), row.format.Hex(x)...)
		}
		text = append(text, '\n')
	}
	if err := os.WriteFile(fixturePath(library), text, 0o600); err != nil {
		t.Fatal(err)
	}
}

func readFixture(t *testing.T, library divide.Library) []fixtureRow {
	t.Helper()
	text, err := os.ReadFile(fixturePath(library))
	if err != nil {
		t.Fatal(err)
	}
	body, ok := strings.CutPrefix(string(text), fixtureHeader(library))
	if !ok {
		t.Fatalf("%s was not recorded from %v", fixturePath(library), library)
	}
	var rows []fixtureRow
	for _, record := range csvRecords(t, body) {
		f, err := fp.ParseFormat(record[0])
		if err != nil {
			t.Fatal(err)
		}
		rows = append(rows, rowOf(t, f, record[1:]))
	}
	return rows
}

func csvRecords(t *testing.T, text string) [][]string {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records
}

// rowOf parses the cells a, b, c, d, re, im.
func rowOf(t *testing.T, f fp.Format, cells []string) fixtureRow {
	t.Helper()
	var values [6]uint64
	for i := range values {
		var err error
		if values[i], err = f.Parse(cells[i]); err != nil {
			t.Fatal(err)
		}
	}
	return fixtureRow{f, quad(values[:4]), quotient(values[4:])}
}
