package lab

import (
	"fmt"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/numeric/soft"
	"github.com/argand/argand/internal/numeric/study"
)

// LegendEntry is one colour of a map.
type LegendEntry struct {
	Name    string  `json:"name"` // in an error map, a Class
	Meaning string  `json:"meaning"`
	Light   string  `json:"light"` // "#rrggbb", for a light page
	Dark    string  `json:"dark"`
	Count   uint64  `json:"count"` // pixels
	Share   float64 `json:"share"`
}

// Legend returns the colours of an error map in the format, in the order of the classes. Good results fade into the
// page. Failures differ in lightness and along blue–yellow, so they stay apart for the colour-blind and in grey.
func Legend(f fp.Format) []LegendEntry {
	limit := uint64(study.CloseLimit(soft.Format(f)))
	overflow, nan := "an infinity for a finite part", "a NaN where none belongs"
	if !f.HasInfinity() {
		overflow = fmt.Sprintf("never in %v, which has no infinity", f)
		nan = fmt.Sprintf("a NaN where none belongs; in %v an overflow is a NaN", f)
	}
	return []LegendEntry{
		study.Exact:     {Name: string(Exact), Meaning: "both parts correctly rounded", Light: "#f7f6f1", Dark: "#161b26"},
		study.Close:     {Name: string(Close), Meaning: "at most " + plural(limit, "step") + " off", Light: "#cfe2ee", Dark: "#273e56"},
		study.Wrong:     {Name: string(Wrong), Meaning: "more than " + plural(limit, "step") + " off", Light: "#eeb020", Dark: "#f0c040"},
		study.Underflow: {Name: string(Underflow), Meaning: "zero for a normal part", Light: "#2b7bc4", Dark: "#4aa3ee"},
		study.Overflow:  {Name: string(Overflow), Meaning: overflow, Light: "#c8401e", Dark: "#d9502a"},
		study.NaN:       {Name: string(NaN), Meaning: nan, Light: "#33204a", Dark: "#eee2f6"},
		study.Special:   {Name: string(Special), Meaning: "a non-finite operand or a zero divisor", Light: "#a3a3a3", Dark: "#666b73"},
	}
}

func normwiseLegend(f fp.Format) []LegendEntry {
	legend := Legend(f)
	legend[study.Close].Meaning = "within 4 roundoffs, normwise"
	legend[study.Wrong].Meaning = "beyond 4 roundoffs, normwise"
	legend[study.Underflow].Meaning = "beyond, with zero for a normal part"
	return legend
}

// differenceLegend is blue where the first method does better, and orange where the second does.
func differenceLegend() []LegendEntry {
	return []LegendEntry{
		study.Same:            {Name: "same", Meaning: "the same bits", Light: "#f7f6f1", Dark: "#161b26"},
		study.Level:           {Name: "level", Meaning: "different, but neither is closer", Light: "#bdbdbd", Dark: "#555b66"},
		study.FirstCloser:     {Name: "first closer", Meaning: "by fewer steps; neither fails", Light: "#9ccbee", Dark: "#2c6396"},
		study.SecondCloser:    {Name: "second closer", Meaning: "by fewer steps; neither fails", Light: "#f5cf7a", Dark: "#96702c"},
		study.OnlySecondFails: {Name: "second fails", Meaning: "and the first does not", Light: "#1766b0", Dark: "#6cb8f5"},
		study.OnlyFirstFails:  {Name: "first fails", Meaning: "and the second does not", Light: "#cf5a14", Dark: "#f59a3c"},
		study.BothFail:        {Name: "both fail", Meaning: "in different ways", Light: "#33204a", Dark: "#eee2f6"},
	}
}
