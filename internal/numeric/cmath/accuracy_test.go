//go:build !js

package cmath

import (
	"fmt"
	"math/cmplx"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
)

// A score is one implementation's record on a sample.
type score struct {
	count, beyond int
	worst         uint64
}

func (s *score) add(steps uint64) {
	s.count++
	s.worst = max(s.worst, steps)
	if steps > 4 {
		s.beyond++
	}
}

func (s *score) shareBeyond() string { return percent(s.beyond, s.count) }

func percent(part, whole int) string { return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(whole)) }

// TestAccuracy prints, with -v, the table in docs/complex.md.
func TestAccuracy(t *testing.T) {
	table := []string{"", "| function | f32: worst | f32: math/cmplx over 4 | f64: worst | f64: math/cmplx over 4 |", "|---|--:|--:|--:|--:|"}
	for _, fn := range functions {
		t.Run(fn.name, func(t *testing.T) {
			row := "| " + fn.name + " |"
			for _, f := range workingFormats {
				var ours, peer score
				for _, sample := range samplesOf(t, fn, f) {
					got := fn.at(f, sample.z)
					if !agrees(f, got, sample.want, fn.steps) {
						t.Fatalf("%v %s%x = %x, want %x", f, fn.name, sample.z, got, sample.want)
					}
					ours.add(steps(f, got, sample.want))
					peer.add(steps(f, fn.peer(sample.z), sample.want))
				}
				row += fmt.Sprintf(" %d | %s |", ours.worst, peer.shareBeyond())
			}
			table = append(table, row)
		})
	}
	t.Log(strings.Join(table, "\n"))
}

func TestPowAccuracy(t *testing.T) {
	for _, f := range workingFormats {
		var worst float64
		var count, peerBeyond int
		for _, sample := range powSamplesOf(t, f) {
			got := powAt(f, sample.z, sample.w)
			if !sample.accepts(f, got) {
				t.Fatalf("%v Pow(%x, %x) = %x, want %x", f, sample.z, sample.w, got, sample.want)
			}
			if sample.inRange(f) {
				count++
				worst = max(worst, sample.roundoffs(f, got))
				if !(sample.roundoffs(f, roundTo(f, cmplx.Pow(sample.z, sample.w))) <= 8) {
					peerBeyond++
				}
			}
		}
		t.Logf("%v: %d powers in range; worst %.2f roundoffs; math/cmplx over 8 roundoffs: %s", f, count, worst, percent(peerBeyond, count))
	}
}

// TestCPythonSetIsCorrectlyRounded checks the set in the shared folder itself, wherever its argument is finite.
func TestCPythonSetIsCorrectlyRounded(t *testing.T) {
	mpc := eachOf(func(fn function, z complex128) complex128 { return reference(t, fn, fp.F64, z) })
	for _, group := range byFunction(cpythonCases(t), func(c cpythonCase) bool { return isFinite(c.z) }) {
		for i, correct := range mpc.valuesOf(group) {
			if c := group[i]; !agrees(fp.F64, c.excused(correct), c.want, 0) {
				t.Errorf("%s: %s%v is %v, and the set has %v", c.id, c.name, c.z, correct, c.want)
			}
		}
	}
}
