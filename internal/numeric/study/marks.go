//argand:kernel

package study

import (
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/word"
)

// Bins is the length of the histogram of steps. Its bins hold 0, 1, 2, 3–4, 5–8 and so on.
const Bins = 66

// The counters of a tally. The first Classes of them count the classes.
const (
	UnusedCounter    = Classes
	BeyondCounter    = UnusedCounter + 1          // a finite normwise error of more than four roundoffs
	UnboundedCounter = BeyondCounter + 1          // an infinite one
	FirstRuleCounter = UnboundedCounter + 1       // for each rule, the results that break it and those that keep it
	FirstBinCounter  = FirstRuleCounter + 2*Rules // the histogram
	Counters         = FirstBinCounter + Bins
)

// A tally keeps the worst case of each class from Close to NaN in the slot of that number. The slot that Exact leaves
// free has the worst finite normwise error.
const (
	NormwiseSlot = Exact
	Slots        = NaN + 1
)

// The places in what Mark returns.
const (
	classMark    = 0 // three counters to add one to; the first is also the slot of stepsMark
	detailMark   = 1
	normwiseMark = 2
	stepsMark    = 3 // a rank within the class; 0 for Exact and Special
	gradeMark    = 4 // a rank for NormwiseSlot; 0 if the error is infinite
)

// Mark judges a result, in the form that a tally takes.
func Mark(f soft.Format, operands [4]uint64, exact, result [2]uint64) [5]uint32 {
	class, steps := Classify(f, operands, exact, result)
	if class == Special {
		rule, kept := Conformance(f, operands, result)
		return [5]uint32{class, RuleCounter(rule, kept), UnusedCounter, 0, 0}
	}
	return OrdinaryMarks(class, steps, Normwise(f, operands, exact, result))
}

// OrdinaryMarks is Mark for any subject, given the class, the steps and the grade of a result that is not special.
func OrdinaryMarks(class uint32, steps uint64, grade uint32) [5]uint32 {
	marks := [5]uint32{class, BinCounter(class, steps), NormwiseCounter(grade), StepsRank(class, steps), grade}
	if grade == Unbounded {
		marks[gradeMark] = 0
	}
	return marks
}

// RuleCounter returns the counter of the results that keep a rule of Annex G, or of those that break it.
func RuleCounter(rule uint32, kept bool) uint32 {
	counter := FirstRuleCounter + 2*rule
	if kept {
		counter++
	}
	return counter
}

// BinCounter returns the histogram's counter for a result of ordinary operands.
func BinCounter(class uint32, steps uint64) uint32 {
	counter := FirstBinCounter
	if steps > 0 {
		counter += uint32(65 - word.LeadingZeros(steps-1))
	}
	if class == NaN {
		counter = UnusedCounter
	}
	return counter
}

// NormwiseCounter returns the counter for a normwise error of this grade.
func NormwiseCounter(grade uint32) uint32 {
	counter := UnusedCounter
	if grade > FourRoundoffs {
		counter = BeyondCounter
	}
	if grade == Unbounded {
		counter = UnboundedCounter
	}
	return counter
}

// StepsRank orders the results of a class by the leading 25 bits of their steps, which fits a 32-bit atomic.
func StepsRank(class uint32, steps uint64) uint32 {
	zeros := word.LeadingZeros(steps)
	rank := uint32(65-zeros)<<25 | uint32(steps<<uint32(zeros&63)>>39)
	if class == Exact {
		rank = 0
	}
	return rank
}
