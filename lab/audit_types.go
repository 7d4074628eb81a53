package lab

import (
	"io"

	"github.com/argand/argand/core/fp"
)

// An AuditFile is a file to read, and what messages call it.
type AuditFile struct {
	Name string
	io.Reader
}

// AuditRequest asks how the schemes do on the rows of a file. Zero fields take their defaults.
type AuditRequest struct {
	Subject
	File string `json:"file,omitempty"` // what messages call the file
	// Columns picks the dividend and the divisor, or the subject's variables, and then the user's own results if there are
	// any, by header name or by number from 1.
	// Each is one complex column or two real ones. By default the header or the order decides.
	Columns []string `json:"columns,omitempty"`
	Decimal string   `json:"decimal,omitempty"` // "point" or "comma", for a file in which 1,234 could be either

	Formats    []fp.Format `json:"formats,omitempty"` // the default is a typed file's own, else f32 and f64
	Schemes    []string    `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic  `json:"arithmetic,omitempty"`
	Tolerance  Tolerance   `json:"tolerance,omitzero"`
	Listed     int         `json:"listed,omitempty"` // the most failing rows that a score names; the default is 10
}

// Measure is a way to count error.
type Measure string

// The measures.
const (
	Normwise Measure = "normwise" // |ẑ − z| / |z|, in roundoffs
	ByPart   Measure = "part"     // the worse part's distance, in steps
)

// Tolerance is the most error that a user accepts. The zero Tolerance stands for 4 roundoffs, normwise. A correctly
// rounded result is within every tolerance, and so is a result of special operands that keeps C Annex G.
type Tolerance struct {
	By    Measure `json:"by"`
	Limit float64 `json:"limit"`
}

// AuditReport is the result of an audit in one format. Rows are numbered from 1, as an editor numbers the file's lines.
type AuditReport struct {
	Version int    `json:"version"`
	Study   string `json:"study"` // "audit"
	Subject
	Format     fp.Format  `json:"format"`
	Arithmetic Arithmetic `json:"arithmetic" ts:"Arithmetic | 'mixed'"`
	Device     string     `json:"device"`
	Samples    uint64     `json:"samples"` // rows
	Columns    string     `json:"columns"` // which columns were read as what, ready to show
	Tolerance  Tolerance  `json:"tolerance"`
	Overflowed uint64     `json:"overflowed"` // values of the file that are too large for the format
	Vanished   uint64     `json:"vanished"`   // values that are not zero, and round to zero in it
	// LostRows counts the rows with an operand that overflowed or wholly vanished. They are tallied as the format holds
	// them, which says nothing of the file's own numbers.
	LostRows uint64 `json:"lostRows"`
	// PoleRows counts the other rows that rounding to the format has put on a pole, or where the subject has no value. The
	// file's own numbers are not there, so these are lost too.
	PoleRows uint64 `json:"poleRows,omitempty"`
	// Unjudged counts the rows on which any result passes: the undecided ones, and the special ones of a longer formula.
	Unjudged uint64 `json:"unjudged,omitempty"`
	// Unread names the columns of numbers that were left out of a file in which no results were found.
	Unread []string `json:"unread,omitempty"`
	Notes  []string `json:"notes" ts:"nullable"` // on lost values, and on how the file was read; show them

	Schemes     []AuditScore `json:"schemes"`           // of division, best first: by misses, then by failures, then by inexact results
	Recommended string       `json:"recommended"`       // the cheapest scheme without a miss; empty if all have one, or rows were lost
	Results     *OwnResults  `json:"results,omitempty"` // nil if the file has none, or they are plainly not of this format
}

// AuditScore is how a scheme, or the user's own code, did on a file.
type AuditScore struct {
	Name string `json:"name"`
	Origin
	Cost     string        `json:"cost,omitempty"` // "3 add, 6 mul, 2 div"; only of a scheme
	Counts   Counts        `json:"counts"`
	Misses   uint64        `json:"misses"`             // rows outside the tolerance
	Rows     []uint64      `json:"rows" ts:"nullable"` // the first of those
	Normwise NormwiseScore `json:"normwise"`
	Worst    []Case        `json:"worst" ts:"nullable"` // the worst case of each class that occurred, and the worst normwise; Index is the row
	// WorstMiss is the row that is furthest outside the tolerance, if any is.
	WorstMiss *Case `json:"worstMiss,omitempty"`
}

// OwnResults judges the results that a file holds beside its operands.
type OwnResults struct {
	AuditScore
	// Omitted names a function's second result if that is an integer, which is not judged.
	Omitted string `json:"omitted,omitempty"`
	// SameBits lists the methods that give these very results on every row. Any NaN equals any other.
	SameBits []Method `json:"sameBits" ts:"nullable"`
	// Closest is set if there is none.
	Closest *Resemblance `json:"closest,omitempty"`
}

// Resemblance names the method that gives the user's bits most often in the file's first rows.
type Resemblance struct {
	Method
	Agreed uint64 `json:"agreed"`
	Of     uint64 `json:"of"`
}
