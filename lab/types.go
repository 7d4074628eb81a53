package lab

import (
	"context"
	"encoding/json"
	"errors"
	"math"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/gpu"
)

// Version is the version of the JSON form of results.
const Version = 1

// Progress is told how much of a study is done. A study calls it from its caller's goroutine, between slices of work
// of some tens of milliseconds, so in WebAssembly it is the place to sleep and let messages in. It may be nil.
type Progress func(done, total uint64)

// A Lab runs studies on one device. Its methods may be called from several goroutines.
type Lab struct{ device gpu.Device }

// New returns a lab that computes on the device, or on the CPU if that is nil. The device stays the caller's to close.
func New(device gpu.Device) *Lab { return &Lab{device} }

// Close frees what the lab keeps between studies.
func (l *Lab) Close() {}

// Device describes where a lab computes.
type Device struct {
	Name    string    `json:"name"`              // ready to show: "CPU (8 cores)", "llvmpipe (Vulkan, software)"
	Adapter *gpu.Info `json:"adapter,omitempty"` // nil on the CPU
}

// Arithmetic says how each operation of a scheme rounds. The zero value stands for IEEE.
type Arithmetic string

// The arithmetics. All but Hardware give the same bits on every device.
const (
	IEEE     Arithmetic = "ieee"     // round to nearest even, subnormals kept
	FTZ      Arithmetic = "ftz"      // subnormal operands and results are flushed to zero
	FMA      Arithmetic = "fma"      // a product that is directly an operand of + or − is fused
	FTZFMA   Arithmetic = "ftz+fma"  // both
	Hardware Arithmetic = "hardware" // the adapter's own f32 or f16
)

// Method is a scheme under an arithmetic.
type Method struct {
	Scheme     string     `json:"scheme"` // a scheme's name, or that of a library that ships it
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
}

// Number is one value of a format, written three ways.
type Number struct {
	Text string `json:"text"` // the shortest decimal that reads back to the same bits
	Hex  string `json:"hex"`  // -0x1.8p-03
	Bits string `json:"bits"` // the encoding, as 0x3f800000
}

// Complex is a complex value of a format. Text and Hex read back to the same bits.
type Complex struct {
	Text string `json:"text"`
	Hex  string `json:"hex"`
	Re   Number `json:"re"`
	Im   Number `json:"im"`
}

// Class is the kind of error that a result has, by its worse part.
type Class string

// The classes, best first. A result falls in the last one that fits.
const (
	Exact     Class = "exact"     // both parts are correctly rounded
	Close     Class = "close"     // at most 4 steps off; 2 in e4m3, 1 in e5m2
	Wrong     Class = "wrong"     // further off
	Underflow Class = "underflow" // zero for a normal part
	Overflow  Class = "overflow"  // an infinity for a finite part
	NaN       Class = "nan"       // a NaN where none belongs
	Special   Class = "special"   // an infinite or NaN operand, or a zero divisor: judged apart, by C Annex G
)

// Roundoffs is a normwise error |ẑ − z| / |z| in units of half the format's epsilon. In JSON an infinite one is null.
type Roundoffs float64

// MarshalJSON writes an infinite error as null.
func (r Roundoffs) MarshalJSON() ([]byte, error) {
	if math.IsInf(float64(r), 1) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(r))
}

// Verdict says how far a result is from the correctly rounded quotient.
type Verdict struct {
	Class    Class     `json:"class"`
	Steps    uint64    `json:"steps,string"` // of the worse part; 0 for the classes nan and special
	Normwise Roundoffs `json:"normwise"`     // 0 for the class special
	// Rule and Conforms are set for the class special: the rule of Annex G that applies, and whether the result keeps it.
	Rule     string `json:"rule,omitempty"`
	Conforms bool   `json:"conforms,omitempty"`
}

// Operands holds the encodings of (a + bi) / (c + di), in four columns of one length.
type Operands struct{ A, B, C, D []uint64 }

// Quotients holds the encodings of results, in two columns of one length.
type Quotients struct{ Re, Im []uint64 }

// DivideRequest asks for the quotients of many operands.
type DivideRequest struct {
	Format fp.Format
	Method
	Operands Operands
}

// ExplainRequest asks for one quotient under several schemes.
type ExplainRequest struct {
	Format     fp.Format  `json:"format"`
	Dividend   string     `json:"dividend"` // a complex literal
	Divisor    string     `json:"divisor"`
	Schemes    []string   `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
}

// Explanation sets each scheme's result beside the exact one.
type Explanation struct {
	Version    int        `json:"version"`
	Format     fp.Format  `json:"format"`
	Arithmetic Arithmetic `json:"arithmetic"`
	Dividend   Complex    `json:"dividend"`
	Divisor    Complex    `json:"divisor"`
	Exact      Complex    `json:"exact"`
	Notes      []string   `json:"notes"` // on operands that did not fit the format, and the like
	Schemes    []Attempt  `json:"schemes"`
}

// Attempt is one scheme's answer, and how it came about.
type Attempt struct {
	Name   string  `json:"name"`
	Result Complex `json:"result"`
	Verdict
	Re        PartError `json:"re"`
	Im        PartError `json:"im"`
	Diagnosis string    `json:"diagnosis"` // what happened, in plain words
	Trace     []Step    `json:"trace"`     // empty under Hardware, and for a scheme that works in integers
}

// PartError judges one part of a result. Right and Wrong together spell it in decimal.
type PartError struct {
	Class Class  `json:"class"`
	Steps uint64 `json:"steps,string"`
	Right string `json:"right"` // the leading characters, which agree with the exact part
	Wrong string `json:"wrong"` // the rest of the digits
	Tail  string `json:"tail"`  // what follows the digits and is right again: the exponent
}

// Step is one floating-point operation of a scheme.
type Step struct {
	Line     int      `json:"line"`
	Source   string   `json:"source"` // as the scheme writes it: "d / c"
	Values   string   `json:"values"` // the same with the operands' values: "1e-30 / 1e+30"
	Operands []Number `json:"operands"`
	Result   Number   `json:"result"`
	Event    string   `json:"event,omitempty"`   // "overflow", "underflow", "cancellation" or "invalid"
	Note     string   `json:"note,omitempty"`    // the event in plain words
	Culprit  bool     `json:"culprit,omitempty"` // the step that spoiled the result
}

// View is a two-dimensional family of operands.
type View string

// The views.
const (
	// Magnitudes has log₂ of the divisor's larger part across and of the dividend's up; each pixel draws its phases.
	Magnitudes View = "magnitudes"
	// Plane is the complex plane of one operand, with the other fixed.
	Plane View = "plane"
	// Parts has log₂ of one operand's real part across and of its imaginary part up, with the other fixed.
	Parts View = "parts"
)

// Viewport is a rectangle in a view's own coordinates, which are linear across the picture.
type Viewport struct {
	Left   float64 `json:"left"`
	Right  float64 `json:"right"`
	Bottom float64 `json:"bottom"`
	Top    float64 `json:"top"`
}

// Scene says which operands each pixel of a map stands for. Zero fields take their defaults.
type Scene struct {
	Format   fp.Format `json:"format"`
	View     View      `json:"view,omitempty"`
	Vary     string    `json:"vary,omitempty"`  // in Plane and Parts: "divisor" or "dividend"
	Fixed    string    `json:"fixed,omitempty"` // in Plane and Parts: the other operand, a complex literal
	Viewport Viewport  `json:"viewport,omitzero"`
	Width    int       `json:"width,omitempty"`
	Height   int       `json:"height,omitempty"`
	Seed     uint64    `json:"seed,string,omitempty"`
}

// Layout is what surrounds a map. It takes no time to make, so a page can ask for it while the user drags.
type Layout struct {
	Scene   Scene    `json:"scene"` // with its defaults filled in
	Home    Viewport `json:"home"`  // the default viewport
	Caption string   `json:"caption"`
	X       Axis     `json:"x"`
	Y       Axis     `json:"y"`
}

// Axis labels one side of a map.
type Axis struct {
	Label string `json:"label"`
	Ticks []Tick `json:"ticks"`
}

// Tick is a mark on an axis. Its label is Text, followed by Power as a superscript.
type Tick struct {
	At    float64 `json:"at"` // from 0 at the left or bottom to 1 at the right or top
	Text  string  `json:"text"`
	Power string  `json:"power,omitempty"`
}

// MapRequest asks for the error map of a method or, with Against, for the map of where two methods disagree.
type MapRequest struct {
	Scene Scene `json:"scene"`
	Method
	Against *Method `json:"against,omitempty"`
}

// Map holds one byte for each pixel, row by row from the top left: an index into Legend.
type Map struct {
	Layout
	Title  string        `json:"title"`
	Legend []LegendEntry `json:"legend"`
	// Buffer holds the bytes on the lab's GPU, four to a u32 with the first lowest. On the CPU it is nil.
	Buffer gpu.Buffer `json:"-"`
}

// Cells returns the map's bytes, reading them back if they are on a GPU.
func (m *Map) Cells(ctx context.Context) ([]byte, error) { return nil, errPending }

// Release frees the map's buffer.
func (m *Map) Release() {}

// LegendEntry is one colour of a map.
type LegendEntry struct {
	Name    string  `json:"name"` // in an error map, a Class
	Meaning string  `json:"meaning"`
	Light   string  `json:"light"` // "#rrggbb", for a light page
	Dark    string  `json:"dark"`
	Count   uint64  `json:"count"` // pixels
	Share   float64 `json:"share"`
}

// Distribution names a way to draw operands.
type Distribution struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Sampling says which operands a survey draws. Sample i of a seed is the same on every device.
type Sampling struct {
	Distribution string `json:"distribution,omitempty"` // the Name of one of Distributions; the default is "bits"
	Seed         uint64 `json:"seed,string"`
	// Low and High bound the magnitude of each part in the distribution "range". They are real literals.
	Low  string `json:"low,omitempty"`
	High string `json:"high,omitempty"`
}

// SurveyRequest asks for a ranking on random operands.
type SurveyRequest struct {
	Format     fp.Format  `json:"format"`
	Schemes    []string   `json:"schemes,omitempty"` // none stands for all that support the format
	Arithmetic Arithmetic `json:"arithmetic,omitempty"`
	Samples    uint64     `json:"samples"`
	Sampling
}

// Report is the result of a survey or a census. Its counts are at most 2^53, so JavaScript reads them exactly.
type Report struct {
	Version    int        `json:"version"`
	Study      string     `json:"study"` // "survey" or "census"
	Format     fp.Format  `json:"format"`
	Arithmetic Arithmetic `json:"arithmetic"`
	Device     string     `json:"device"`
	Samples    uint64     `json:"samples"`
	Sampling   *Sampling  `json:"sampling,omitempty"` // of a survey
	Schemes    []Score    `json:"schemes"`            // best first
}

// Score is how one scheme did.
type Score struct {
	Name   string `json:"name"`
	Counts Counts `json:"counts"`
	// Rates holds the share of each class among the operands that are not special; Failed is that of wrong,
	// underflow, overflow and nan together.
	Rates     map[Class]Rate `json:"rates"`
	Failed    Rate           `json:"failed"`
	Histogram []Bin          `json:"histogram"` // of the worse part's steps, up to the last bin in use
	Normwise  NormwiseScore  `json:"normwise"`
	Worst     []Case         `json:"worst"` // the worst case of each class that occurred, and the worst normwise
	AnnexG    []Conformance  `json:"annexG"`
}

// Counts holds the number of results in each class.
type Counts struct {
	Exact     uint64 `json:"exact"`
	Close     uint64 `json:"close"`
	Wrong     uint64 `json:"wrong"`
	Underflow uint64 `json:"underflow"`
	Overflow  uint64 `json:"overflow"`
	NaN       uint64 `json:"nan"`
	Special   uint64 `json:"special"`
}

// Rate is a share with its 95% Wilson interval. In a census, which samples nothing, the three are equal.
type Rate struct {
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Bin counts the results whose worse part is From to To steps off.
type Bin struct {
	Label string `json:"label"`
	From  uint64 `json:"from,string"`
	To    uint64 `json:"to,string"`
	Count uint64 `json:"count"`
}

// NormwiseScore sums up the normwise errors.
type NormwiseScore struct {
	WorstFinite Roundoffs `json:"worstFinite"`
	Beyond4     uint64    `json:"beyond4"`  // results more than 4 roundoffs off, the infinite errors included
	Infinite    uint64    `json:"infinite"` // results with a NaN or a false infinity
}

// Case is one operand and what a scheme made of it.
type Case struct {
	Worst    string  `json:"worst"` // what it is the worst of: a Class, or "normwise"
	Index    uint64  `json:"index"` // of the sample
	Dividend Complex `json:"dividend"`
	Divisor  Complex `json:"divisor"`
	Result   Complex `json:"result"`
	Exact    Complex `json:"exact"`
	Verdict
}

// Conformance counts the special operands on which a scheme keeps one rule of C Annex G.
type Conformance struct {
	Rule   string `json:"rule"`
	Passed uint64 `json:"passed"`
	Total  uint64 `json:"total"`
}

var errPending = errors.New("this study is not built yet")

// Device says where the lab computes.
func (l *Lab) Device() Device { return Device{Name: "CPU"} }

// Schemes returns the catalogue, followed by the schemes that were added.
func (l *Lab) Schemes() []divide.Scheme { return divide.Schemes() }

// Scheme finds a scheme by its own name or by that of a library that ships it.
func (l *Lab) Scheme(name string) (divide.Scheme, error) { return divide.Lookup(name) }

// AddScheme adds a user's scheme, or replaces the one added under that name. The IR is the front end's.
func (l *Lab) AddScheme(name string, ir []byte) error { return errPending }

// Divide returns the quotients that a method gives.
func (l *Lab) Divide(ctx context.Context, request DivideRequest, progress Progress) (Quotients, error) {
	return Quotients{}, errPending
}

// Judge compares a result with the correctly rounded quotient of the operands a, b, c, d. All are encodings.
func Judge(f fp.Format, operands [4]uint64, exact, result [2]uint64) Verdict { return Verdict{} }

// Explain works one quotient under each scheme.
func (l *Lab) Explain(ctx context.Context, request ExplainRequest) (*Explanation, error) {
	return nil, errPending
}

// Layout checks a scene, fills in its defaults and labels its axes.
func (s Scene) Layout() (Layout, error) { return Layout{}, errPending }

// Pixel returns the operands of the pixel in column x and row y, counted from the top left.
func (s Scene) Pixel(x, y int) (dividend, divisor Complex, err error) {
	return dividend, divisor, errPending
}

// Legend returns the colours of an error map in the format.
func Legend(f fp.Format) []LegendEntry { return nil }

// Map computes a map.
func (l *Lab) Map(ctx context.Context, request MapRequest, progress Progress) (*Map, error) {
	return nil, errPending
}

// Distributions lists the ways to draw operands.
func Distributions() []Distribution { return nil }

// Survey ranks schemes on random operands.
func (l *Lab) Survey(ctx context.Context, request SurveyRequest, progress Progress) (*Report, error) {
	return nil, errPending
}
