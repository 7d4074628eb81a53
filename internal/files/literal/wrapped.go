package literal

import (
	"strings"

	"github.com/argand/argand/core/fp"
)

// scanNumber reads a sum, or a number or a pair in brackets that may follow the name of a type.
func scanNumber(text string) (n Number, ok bool) {
	text = strings.TrimSpace(text)
	if n, ok = scanSum(text); ok {
		return n, true
	}
	name, inner, opened := strings.Cut(text, "(")
	inner, closed := strings.CutSuffix(inner, ")")
	isBraced := strings.HasSuffix(text, "}")
	if isBraced {
		name, inner, opened = strings.Cut(text[:len(text)-1], "{")
		closed = true
	}
	if !opened || !closed {
		return Number{}, false
	}
	name = unqualified(name)
	via, isType := complexType(name)
	switch {
	case isType:
		// One number in braces is more likely a list, or a pair whose comma was taken for a decimal mark.
		if n, ok = scanPair(inner, isBraced); !ok && !isBraced {
			n, ok = scanSum(inner)
		}
	case isBraced:
	case name == "single", name == "double":
		n, ok = scanNumber(inner)
		via = formatNamed(name)
	case name == "tensor", name == "array":
		n, via, ok = scanArray(inner)
	}
	return Number{n.Re.through(via), n.Im.through(via), n.Complex}, ok
}

func scanPair(text string, isBraced bool) (Number, bool) {
	// Fortran parts a pair by a semicolon when it writes decimal commas.
	comma := strings.IndexAny(text, ",;")
	if comma < 0 || isBraced && text[comma] != ',' {
		return Number{}, false
	}
	re, reOK := scanSum(text[:comma])
	im, imOK := scanSum(text[comma+1:])
	return Number{Re: re.Re, Im: im.Re, Complex: true}, reOK && imOK && !re.Complex && !im.Complex
}

// scanArray reads the inside of an array of one element, as PyTorch, NumPy and JAX print it: [1.+2.j], dtype=complex64.
func scanArray(text string) (n Number, via fp.Format, ok bool) {
	items := strings.Split(text, ",")
	for _, item := range items[1:] {
		switch key, value, _ := strings.Cut(strings.TrimSpace(item), "="); key {
		case "dtype":
			via = formatNamed(unqualified(value))
		case "device", "grad_fn", "requires_grad", "weak_type":
		default:
			return Number{}, 0, false
		}
	}
	element := strings.TrimSpace(items[0])
	for len(element) > 1 && element[0] == '[' && element[len(element)-1] == ']' {
		element = element[1 : len(element)-1]
	}
	n, ok = scanSum(element)
	return n, via, ok
}

func unqualified(name string) string {
	name = strings.ToLower(name)
	for _, prefix := range []string{"np.", "numpy.", "jnp.", "torch.", "cuda::", "std::", "thrust::", "c10::", "=", "make_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return name
}

// complexType recognises complex, complex64, ComplexF32, Complex{Float64}, complex<float>, cuComplex, cmplx, their like,
// and no name at all. It returns the format of the parts, if the name gives a narrow one.
func complexType(name string) (fp.Format, bool) {
	if name == "" {
		return 0, true
	}
	switch strings.TrimRight(name, "0123456789}") {
	case "complex<float>", "cmplxf", "cucomplex", "cufloatcomplex", "hipcomplex", "hipfloatcomplex", "csingle":
		return fp.F32, true
	case "complex", "complexf", "complex{float", "complex<double>", "cmplx", "dcmplx", "cudoublecomplex", "hipdoublecomplex", "cdouble":
		return formatNamed(name), true
	}
	return 0, false
}

// formatNamed returns the format that a type's name gives, if it is narrower than f64, and otherwise 0.
func formatNamed(name string) fp.Format {
	switch name {
	case "single", "float32", "complex64", "complexf32", "complex{float32}", "cfloat":
		return fp.F32
	case "float16", "complexf16", "complex{float16}":
		return fp.F16
	case "bfloat16":
		return fp.BF16
	}
	return 0
}

// through returns a part that is stored in a format, unless it is in a narrower one already.
func (p Part) through(f fp.Format) Part {
	if f != 0 && (p.via == 0 || f.Width() < p.via.Width()) {
		p.via = f
	}
	return p
}

// fitsItsType reports whether a part is within the range of the type that it names, as any that a program prints is.
func (p Part) fitsItsType() bool {
	if p.via == 0 {
		return true
	}
	_, loss, _ := p.Round(p.via)
	return loss == Kept
}
