package emit

import (
	"cmp"
	"fmt"
	"regexp"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
)

var reference = regexp.MustCompile(`\$([\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)*)(?:\[(\w+)\])?`)

// Link completes hand-written WGSL. It replaces these references, and puts what they need in front:
//
//	$package.Function   a function, specialised for the target's format
//	$package.Name[f64]  the same for another format
//	$package.Type       a struct's type, where a function that is referred to earlier has it
//	$float, $word       the type of the format's values, and of their encodings
//	$decode, $encode    the functions from one of those to the other
//	$barrier            the u32 that the entry point must set to a zero read at run time, for fp.Keep to work
func Link(library *kernel.Library, target kernel.Target, source string) (string, error) {
	shader := NewShader(library, target.Arithmetic, Options{})
	return shader.Text(shader.Resolve(source, target.Format))
}

// Resolve replaces the references that Link describes. Text reports any error.
func (s *Shader) Resolve(source string, format fp.Format) string {
	return reference.ReplaceAllStringFunc(source, func(match string) string {
		parts := reference.FindStringSubmatch(match)
		name, err := s.resolve(parts[1], parts[2], format)
		s.pipeline.Err = cmp.Or(s.pipeline.Err, err)
		return name
	})
}

func (s *Shader) resolve(name, formatName string, format fp.Format) (resolved string, err error) {
	if formatName != "" {
		if format, err = fp.ParseFormat(formatName); err != nil {
			return "", err
		}
	}
	float, word := kernel.FloatType(format), kernel.WordType(format)
	switch name {
	case "float":
		return s.TypeName(float), nil
	case "word":
		return s.TypeName(word), nil
	case "encode":
		return s.converter("encode_"+string(float), float, word, s.Encode(float, "x")), nil
	case "decode":
		return s.converter("decode_"+string(float), word, float, s.Decode(float, "x")), nil
	case "barrier":
		return s.Barrier(), nil
	}
	for declared, structName := range s.declared {
		if t, isType := declared.(kernel.Type); isType {
			if title, _ := t.Struct(); title == name && (resolved == "" || structName < resolved) {
				resolved = structName
			}
		}
	}
	if resolved == "" {
		resolved, _, err = s.Add(name, format)
	}
	return resolved, err
}

func (s *Shader) converter(name string, from, to kernel.Type, value string) string {
	return s.Declare(name, name, func(name string) string {
		return fmt.Sprintf("fn %s(x: %s) -> %s {\n    return %s;\n}", name, s.TypeName(from), s.TypeName(to), value)
	})
}
