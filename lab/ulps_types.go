package lab

import (
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/axis"
)

// UlpsRequest asks for the measured error of a function or a formula.
type UlpsRequest struct {
	Function string `json:"function"` // a name or a formula
	// Real names a formula's real variables. Candidate is a rewrite, or Textbook, to measure in the subject's place, and Method
	// says what "/" does and how operations round.
	Real      []string  `json:"real,omitempty"`
	Candidate string    `json:"candidate,omitempty"`
	Method    Method    `json:"method,omitzero"`
	Tier      string    `json:"tier,omitempty"` // "precise", which is the default, or "fast"
	Format    fp.Format `json:"format"`
	// Also has the other rewrites that are measured beside this one. A scheme is refused unless one of them all divides.
	Also []string `json:"also,omitempty"`
	// Low and High bound every argument. Without them the bounds are the function's domain, and in the fast tier the part
	// of it where WGSL promises anything.
	Low  string `json:"low,omitempty"`
	High string `json:"high,omitempty"`
	// Further, if set, has the bounds of each argument after the first.
	Further []Bounds `json:"further,omitempty"`
	// Ranges bounds some arguments by their names, and Fixed gives others one value.
	Ranges map[string]Bounds `json:"ranges,omitempty"`
	Fixed  map[string]string `json:"fixed,omitempty"`
	// Distribution may be "gaussian", in place of any bounds.
	Distribution string `json:"distribution,omitempty"`
	// Samples is by default a million for a real function in f32, and else ten thousand.
	Samples uint64 `json:"samples,omitempty"`
	Seed    uint64 `json:"seed,string,omitempty"`
	// Exhaustive tries every encoding, or every one from Low to High, as the one argument of a real function.
	Exhaustive bool `json:"exhaustive,omitempty"`
}

// Bounds are the ends of a range, as literals. An empty one is that of the function's domain.
type Bounds struct {
	Low  string `json:"low,omitempty"`
	High string `json:"high,omitempty"`
}

// UlpsRange is the range that one argument, or each part of it, was drawn from.
type UlpsRange struct {
	Argument string `json:"argument"`
	Low      Number `json:"low"`
	High     Number `json:"high"`
}

// UlpsReport is the measured error of a function.
type UlpsReport struct {
	Version    int         `json:"version"`
	Study      string      `json:"study"` // "ulps"
	Function   string      `json:"function"`
	Candidate  string      `json:"candidate,omitempty"` // what was measured, if that is not the function itself
	Tier       string      `json:"tier"`
	Format     fp.Format   `json:"format"`
	Device     string      `json:"device"`
	Arithmetic string      `json:"arithmetic"` // "hardware" where it ran on the adapter's own floats
	Judge      string      `json:"judge"`      // "reference", or "f64" where that tier sieved and the reference judged the worst of each bin
	Samples    uint64      `json:"samples"`
	Seed       uint64      `json:"seed,string"`
	Exhaustive bool        `json:"exhaustive"` // every value from Low to High was tried
	Low        Number      `json:"low"`
	High       Number      `json:"high"`
	Ranges     []UlpsRange `json:"ranges,omitempty"` // of each argument, if any were asked for; Low and High are the first's
	Bound      string      `json:"bound"`            // what the function promises
	// BoundSteps is the promise in steps, and Held says whether every part kept it. Both are nil for another kind of promise.
	BoundSteps *int       `json:"boundSteps"`
	Held       *bool      `json:"held"`
	Parts      []UlpsPart `json:"parts"`
	X          axis.Axis  `json:"x"`
	Bins       []axis.Bin `json:"bins"`
}

// UlpsPart is the error of one real result, of one part of a complex result, or of a complex result as a whole.
type UlpsPart struct {
	Name string `json:"name"` // the result's, or "re", "im" or "norm"
	Unit string `json:"unit"` // "ulp", or for "norm", which has no steps, "roundoff"
	// Judged leaves out the special values of complex functions and formulas and, in the fast tier, arguments and results that are subnormal or
	// not finite.
	Judged     uint64 `json:"judged"`
	Misrounded uint64 `json:"misrounded"`
	Undecided  uint64 `json:"undecided,omitempty"` // samples whose true value was not found
	// Worst has the greatest error, and Farthest the most steps. They are nil if nothing was judged.
	Worst    *UlpsCase   `json:"worst"`
	Farthest *UlpsCase   `json:"farthest"`
	Y        axis.Axis   `json:"y"`
	Points   []UlpsPoint `json:"points"`
}

// UlpsCase is one sample, judged by the reference.
type UlpsCase struct {
	Error Roundoffs `json:"error"`        // in the unit of its part
	Steps uint64    `json:"steps,string"` // from Want; the greatest uint64 if just one of Got and Want is a NaN
	// Arguments are shortest decimals, which read back to the same bits, as do Hex.
	Arguments []string `json:"arguments"`
	Hex       []string `json:"hex"`
	Got       string   `json:"got"`
	Want      string   `json:"want"` // the correctly rounded result
}

// UlpsPoint is the worst case of a bin.
type UlpsPoint struct {
	Bin    int     `json:"bin"`
	Height float64 `json:"height"` // from 0 to 1 along Y
	UlpsCase
}
