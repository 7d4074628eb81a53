package lab

import "github.com/argand/argand/core/fp"

// BenchRequest asks for the speeds of schemes and functions.
type BenchRequest struct {
	Format fp.Format `json:"format"`
	// Names are of schemes, libraries and functions ("sin", "fast.sin"), formulas of complex variables, or the groups
	// "schemes" and "functions". None stands for both groups.
	Names []string `json:"names,omitempty"`
	// Arithmetics are those that the schemes run under. The default is IEEE, and Hardware too where there is such.
	Arithmetics []Arithmetic `json:"arithmetics,omitempty"`
	// Distributions are the schemes' operands: any of a survey's but "range", or "sparse", which is "moderate" with one
	// part in eight a zero. The default is "sparse" and "bits".
	Distributions []string `json:"distributions,omitempty"`
	Rounds        int      `json:"rounds,omitempty"` // how often each is timed; the default is 9
	// Mebibytes is the most that the operands and results take together. The default is 384, and less on a software
	// adapter or in WebAssembly. An array has at least 65,536 elements.
	Mebibytes int `json:"mebibytes,omitempty"`
}

// BenchReport is the result of a benchmark.
type BenchReport struct {
	Version int        `json:"version"`
	Study   string     `json:"study"` // "bench"
	Format  fp.Format  `json:"format"`
	Device  string     `json:"device"`
	Rounds  int        `json:"rounds"`
	Rows    []BenchRow `json:"rows"` // each baseline, and after it those that took turns with it
}

// BenchRow is the speed of a scheme, a function or a baseline.
type BenchRow struct {
	Name string `json:"name"`
	// Variant is a scheme's arithmetic, or the path of the exact quotient: "scalar" or "slice" on the CPU, and
	// "integer", "tuned" or "Array.Set" on a GPU. There a function is "hardware" or "soft", and on the CPU it is
	// "slice" where it runs as in packages vec and formula.
	Variant      string `json:"variant,omitempty"`
	Distribution string `json:"distribution,omitempty"` // of a division's operands
	Place        string `json:"place"`                  // of the data: "cache" or "memory" on the CPU, else "device"
	Elements     int    `json:"elements"`               // how many it went through before it started again

	Rate     Quartiles `json:"rate"` // elements a second
	Baseline string    `json:"baseline"`
	Ratio    Quartiles `json:"ratio"` // how many times as fast as the baseline, round by round

	Accuracy *Accuracy `json:"accuracy,omitempty"` // of a division
}

// Quartiles sum up the rounds of a benchmark. Half of them lie between Low and High.
type Quartiles struct {
	Median float64 `json:"median"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
}

// Accuracy judges quotients that the timed code itself gave.
type Accuracy struct {
	Samples int     `json:"samples"`
	Exact   float64 `json:"exact"`  // the share that is correctly rounded
	Failed  float64 `json:"failed"` // the share of the classes wrong, underflow, overflow and nan
}
