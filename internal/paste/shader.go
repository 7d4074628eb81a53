package paste

import (
	"fmt"
	"strings"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/emit"
	"github.com/argand/argand/internal/kernel/emit/glsl"
	"github.com/argand/argand/internal/kernel/pass"
	"github.com/argand/argand/internal/subject"
)

// A shader has each function on the adapter's own floats, or else on encodings, with its format in its name.
type shader struct {
	preamble func() []string
}

func shaderFace(language Language) (face, emit.Language, []pass.Pass) {
	if language == GLSL {
		return shader{func() []string { return []string{glsl.Preamble} }}, glsl.Language{}, pass.ForPastedShaders
	}
	wgsl := &emit.WGSL{}
	return shader{wgsl.Preamble}, wgsl, pass.ForPastedShaders
}

func (shader) publish(w *Writer, function subject.Function, format fp.Format, implementation *kernel.Function) {
	if w.pipeline.IsNative(kernel.FloatType(format)) {
		w.publish(w.stem(function), function, format, implementation, nil)
		return
	}
	onEncodings := w.publish(w.stem(function)+"_"+format.String(), function, format, implementation, nil)
	if format == fp.F32 {
		w.publish(w.stem(function), function, format, onEncodings, &asOwnFloats)
	}
}

var asOwnFloats = conversion{
	typeOf: func(value subject.Value, inside kernel.Type) kernel.Type {
		switch value.Kind {
		case subject.Real:
			return emit.OwnF32
		case subject.Complex:
			return emit.Vector(emit.OwnF32)
		}
		return inside
	},
	inward: recast(kernel.ToWord), outward: recast(kernel.FromWord),
}

func recast(op kernel.Op) func(to kernel.Type, n *kernel.Node) *kernel.Node {
	return func(to kernel.Type, n *kernel.Node) *kernel.Node {
		if n.Type == to {
			return n
		}
		return kernel.NewNode(op, to, n)
	}
}

const (
	ownFloatsNote = `These run on the adapter's built-ins, whose accuracy differs from one adapter to the next. A result that is within
its error of an end of the normal range can round past it.`
	encodingsNote = `The functions on encodings are integer code, and give the same bits on every adapter. A real is a u32 and a complex
number a vec2u; in f64 they are a vec2u and a vec4u, low words first. Keep such values as integers from buffer to
buffer. The functions on f32 and vec2f promise the same for finite normal values: an adapter may change any other.`
)

var inGLSL = strings.NewReplacer("u32", "uint", "vec2u", "uvec2", "vec4u", "uvec4", "f32", "float", "vec2f", "vec2", "buffer", "texture")

func (s shader) frame(w *Writer, contents string, declarations []string) string {
	needs, note := "Needs no binding or set-up.", encodingsNote
	if w.language == GLSL {
		needs, note = "For GLSL ES 3.00: paste it below your #version line.", inGLSL.Replace(note)
	}
	if w.pipeline.IsNative(kernel.FloatType(w.entries[0].format)) {
		note = ownFloatsNote
	}
	header := emit.Comment(fmt.Sprintf("Argand, %s tier (MIT licence). %s\n\n%s\n%s", w.tier, needs, contents, note))
	return header + "\n" + paragraphs(s.preamble(), declarations)
}
