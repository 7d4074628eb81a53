package colour

import (
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/numeric/newton"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

// Errors returns the colours of an error map in the format, in the order of the classes. Good results fade into the
// page. Failures differ in lightness and along blue–yellow, so they stay apart for the colour-blind and in grey.
func Errors(f fp.Format) Legend {
	limit := uint64(study.CloseLimit(soft.Format(f)))
	overflow, nan := "an infinity for a finite part", "a NaN where none belongs"
	if !f.HasInfinity() {
		overflow = fmt.Sprintf("never in %v, which has no infinity", f)
		nan = fmt.Sprintf("a NaN where none belongs; in %v an overflow is a NaN", f)
	}
	if !f.HasNaN() {
		nan = fmt.Sprintf("never in %v, which has no NaN", f)
	}
	return Legend{
		study.Exact:     {Name: "exact", Meaning: "both parts correctly rounded", Light: "#f7f6f1", Dark: "#161b26"},
		study.Close:     {Name: "close", Meaning: "at most " + numeral.Plural(limit, "step") + " off", Light: "#cfe2ee", Dark: "#273e56"},
		study.Wrong:     {Name: "wrong", Meaning: "more than " + numeral.Plural(limit, "step") + " off", Light: "#eeb020", Dark: "#f0c040"},
		study.Underflow: {Name: "underflow", Meaning: "zero for a normal part", Light: "#2b7bc4", Dark: "#4aa3ee"},
		study.Overflow:  {Name: "overflow", Meaning: overflow, Light: "#c8401e", Dark: "#d9502a"},
		study.NaN:       {Name: "nan", Meaning: nan, Light: "#33204a", Dark: "#eee2f6"},
		study.Special:   {Name: "special", Meaning: "a non-finite operand or a zero divisor", Light: "#a3a3a3", Dark: "#666b73"},
	}
}

// OfFormula returns a legend of errors with what a function or a formula needs beside division's.
func (l Legend) OfFormula() Legend {
	l[study.Exact].Meaning, l[study.Special].Meaning = "correctly rounded", "a pole, no value, or a non-finite argument"
	l[study.Underflow].Meaning += ", also by cancellation"
	return append(l, LegendEntry{Name: "undecided", Meaning: "the true value was not found", Light: "#1f9e7a", Dark: "#2fbf95"})
}

// Normwise is Errors with the line between close and wrong drawn normwise.
func Normwise(f fp.Format) Legend {
	legend := Errors(f)
	legend[study.Close].Meaning = "within 4 roundoffs, normwise"
	legend[study.Wrong].Meaning = "beyond 4 roundoffs, normwise"
	legend[study.Underflow].Meaning = "beyond, with zero for a normal part"
	return legend
}

// Differences is blue where the first method does better, and orange where the second does.
func Differences() Legend {
	return Legend{
		study.Same:            {Name: "same", Meaning: "the same bits", Light: "#f7f6f1", Dark: "#161b26"},
		study.Level:           {Name: "level", Meaning: "different, but neither is closer", Light: "#bdbdbd", Dark: "#555b66"},
		study.FirstCloser:     {Name: "first closer", Meaning: "by fewer steps; neither fails", Light: "#9ccbee", Dark: "#2c6396"},
		study.SecondCloser:    {Name: "second closer", Meaning: "by fewer steps; neither fails", Light: "#f5cf7a", Dark: "#96702c"},
		study.OnlySecondFails: {Name: "second fails", Meaning: "and the first does not", Light: "#1766b0", Dark: "#6cb8f5"},
		study.OnlyFirstFails:  {Name: "first fails", Meaning: "and the second does not", Light: "#cf5a14", Dark: "#f59a3c"},
		study.BothFail:        {Name: "both fail", Meaning: "in different ways", Light: "#33204a", Dark: "#eee2f6"},
	}
}

// Basins has basins that differ along blue–yellow and fade to white, so the failures are the only dark colours.
func Basins() Legend {
	entry := func(name, meaning, colour string) LegendEntry {
		return LegendEntry{Name: name, Meaning: meaning, Light: colour, Dark: colour}
	}
	return Legend{
		newton.One:       entry("1", "reaches the real root", "#e8b83a"),
		newton.Upper:     entry("ω", "reaches −½ + ½√3 i", "#3d8ede"),
		newton.Lower:     entry("ω²", "reaches −½ − ½√3 i", "#6fbfa4"),
		newton.Unsettled: entry("stuck", "reaches no root", "#c2281a"),
		newton.NotFinite: entry("nan", "reaches a NaN or an infinity", "#1d1230"),
	}
}
