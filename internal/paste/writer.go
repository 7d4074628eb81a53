package paste

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/pass"
	"github.com/argand/argand/internal/kernel/tidy"
	"github.com/argand/argand/internal/subject"
)

const lineWidth = 120

// A face is what one language shows of the kernels.
type face interface {
	// publish declares the functions that users call for a tidied kernel, through Writer.publish.
	publish(w *Writer, function subject.Function, format fp.Format, implementation *kernel.Function)
	// frame returns the whole text, given the list of what it has and its declarations.
	frame(w *Writer, contents string, declarations []string) string
}

// A Writer gathers functions of one tier, with what they need. Its methods keep the first error for Text or Entries to return.
type Writer struct {
	face
	language Language
	tier     subject.Tier
	prefix   string
	pipeline *pass.Pipeline
	tidier   *tidy.Tidier
	unit     *emit.Unit

	added    map[string]bool
	ownNames map[string][]string
	owners   map[string]string // each public name, and the function or formula that it is for
	entries  []Entry
	err      error
}

// An Entry is a function that users call.
type Entry struct {
	Name      string
	Signature string
	Bound     string

	function subject.Function
	format   fp.Format
	code     *kernel.Function
}

// NewWriter returns a Writer of functions of a library. Its names all begin with the prefix, which ends in an underscore.
// C takes no arithmetic but IEEE 754's, with or without contraction, and GLSL has no f16 of the adapter's.
func NewWriter(language Language, library *kernel.Library, tier subject.Tier, prefix string, arithmetic kernel.Arithmetic) *Writer {
	if tier == subject.Fast {
		prefix += "fast_"
	}
	w := &Writer{language: language, tier: tier, prefix: prefix, added: map[string]bool{}, owners: map[string]string{}}
	var spelling emit.Language
	var passes []pass.Pass
	if language == C {
		w.face, spelling, passes = cFace()
	} else {
		w.face, spelling, passes = shaderFace(language)
		arithmetic.UnfusedFMA = arithmetic.UnfusedFMA || language == GLSL && arithmetic.Hardware
	}
	w.pipeline, w.unit = pass.NewPipeline(library, arithmetic, true, passes...), emit.NewUnit(spelling, arithmetic, prefix+"impl_")
	w.unit.Width = lineWidth
	w.tidier = tidy.New(tidy.Style{
		Vectors: language != C, Arithmetic: arithmetic, ConstantParams: spelling.HasConstantParams(), Params: map[string][]tidy.Param{},
		IsAnonymous: func(function, local string) bool {
			return w.ownNames[function] != nil && !slices.Contains(w.ownNames[function], local)
		},
	})
	for _, function := range slices.Concat(subject.All(subject.Precise), subject.All(subject.Fast)) {
		w.describe(function)
	}
	return w
}

// describe tells the tidier which of a kernel's parameters are complex.
func (w *Writer) describe(function subject.Function) {
	params := []tidy.Param{}
	for _, param := range function.Params {
		params = append(params, tidy.Param{Name: param.Name, IsComplex: param.Kind == subject.Complex})
	}
	w.tidier.Params[function.Kernel] = params
}

// Add adds a function in each format, where it is not there already. Without any, it adds those that Options describes.
func (w *Writer) Add(function subject.Function, formats ...fp.Format) {
	if len(formats) == 0 {
		formats = []fp.Format{fp.F32}
		if w.language == C && function.Check(fp.F64) == nil {
			formats = append(formats, fp.F64)
		}
	}
	for _, format := range formats {
		w.add(function, format)
	}
}

func (w *Writer) add(function subject.Function, format fp.Format) {
	key := function.Name + " " + function.Kernel + " " + format.String()
	if w.err = cmp.Or(w.err, function.Check(format)); w.err != nil || w.added[key] {
		return
	}
	w.added[key] = true
	w.describe(function)
	specialised, err := w.pipeline.Entry(function.Kernel, format)
	if err == nil {
		w.tidier.Params[specialised.Name] = w.tidier.Params[function.Kernel] // it has another name if it is computed in a wider format
		specialised = w.pipeline.Apply(specialised)
	}
	if w.err = cmp.Or(err, w.pipeline.Err); w.err == nil {
		w.face.publish(w, function, format, w.tidier.Apply(specialised))
	}
}

// Entries declares the functions, and returns them with their declarations. Each of those follows all that it needs.
func (w *Writer) Entries() (entries []Entry, declarations []string, err error) {
	if w.err != nil {
		return nil, nil, w.err
	}
	for i := range w.entries {
		entry := &w.entries[i]
		entry.Signature = w.unit.Heading(entry.code).Signature
		if len(entry.function.Results) > 1 {
			entry.Signature += " { " + strings.Join(w.unit.Fields(entry.code.Result), ", ") + " }"
		}
	}
	return w.entries, w.unit.Declarations(), nil
}

// Text returns the whole source.
func (w *Writer) Text() (string, error) {
	entries, declarations, err := w.Entries()
	if err != nil {
		return "", err
	}
	var contents strings.Builder
	for i, entry := range entries {
		contents.WriteString(entry.Signature + "\n")
		if i+1 == len(entries) || entries[i+1].function.Name != entry.function.Name || entries[i+1].format != entry.format && w.language != C {
			contents.WriteString("    " + strings.ReplaceAll(entry.Bound, "\n", "\n    ") + "\n")
		}
	}
	return w.frame(w, contents.String(), declarations), nil
}

func paragraphs(parts ...[]string) string {
	return strings.Join(slices.Concat(parts...), "\n\n") + "\n"
}
