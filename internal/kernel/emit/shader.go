package emit

import (
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/pass"
)

// Options shape the text of a Shader.
type Options struct {
	// Prefix begins every name at module scope.
	Prefix string
}

// Shader is WGSL for Argand itself to run, and so is written for the compiler's sake and not for a reader's.
type Shader struct {
	*Unit
	wgsl     *WGSL
	pipeline *pass.Pipeline // its Err is the shader's first error
}

// NewShader returns an empty shader, for functions of a library under an arithmetic.
func NewShader(library *kernel.Library, arithmetic kernel.Arithmetic, options Options) *Shader {
	wgsl := &WGSL{}
	return &Shader{NewUnit(wgsl, arithmetic, options.Prefix), wgsl, pass.NewPipeline(library, arithmetic, false, pass.ForShaders...)}
}

// Add adds a function, specialised for a format, and returns its name in the shader and its specialised form.
func (s *Shader) Add(name string, format fp.Format) (string, *kernel.Function, error) {
	function, err := s.pipeline.Entry(name, format)
	if err != nil {
		return "", nil, err
	}
	return s.Function(s.pipeline.Apply(function)), function, s.pipeline.Err
}

// Text returns the declarations, followed by the caller's own code.
func (s *Shader) Text(own string) (string, error) {
	parts := slices.Concat(s.wgsl.Preamble(), s.declarations)
	if own != "" {
		parts = append(parts, strings.TrimSpace(own))
	}
	return strings.Join(parts, "\n\n") + "\n", s.pipeline.Err
}

// Barrier returns the name of the u32 that an entry point must set to a zero read at run time, for fp.Keep to work.
func (s *Shader) Barrier() string { return s.Primitive("opaque_zero") }

// Encode returns the expression for the bits of a scalar: a u32, or a vec2u if it is wide.
func (s *Shader) Encode(t kernel.Type, value string) string {
	return recast(s.Unit, bitsOf(t), t, Code{Text: value}).Text
}

// Decode is the inverse of Encode.
func (s *Shader) Decode(t kernel.Type, bits string) string {
	return recast(s.Unit, t, bitsOf(t), Code{Text: bits}).Text
}

func bitsOf(t kernel.Type) kernel.Type {
	if t.IsWide() {
		return kernel.U64
	}
	return kernel.U32
}
