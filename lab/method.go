package lab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/engine"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/library"
	"github.com/argand/argand/internal/numeral"
)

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

var arithmetics = map[Arithmetic]kernel.Arithmetic{
	IEEE:     {},
	FTZ:      {Flush: true},
	FMA:      {Contract: true},
	FTZFMA:   {Flush: true, Contract: true},
	Hardware: {Hardware: true},
}

func (a Arithmetic) orDefault() Arithmetic { return cmp.Or(a, IEEE) }

const exactScheme = "exact"

// A method is a Method ready to run.
type method struct {
	engine.Method
	scheme     divide.Scheme
	arithmetic Arithmetic
	digest     string // of a user's scheme; empty for the catalogue's
}

// String names the scheme, and the arithmetic unless it is IEEE.
func (m method) String() string {
	if m.arithmetic == IEEE {
		return m.scheme.Name
	}
	return fmt.Sprintf("%s (%s)", m.scheme.Name, m.arithmetic)
}

// checkArithmetic says why the lab cannot run an arithmetic in a format, if it cannot.
func (l *Lab) checkArithmetic(f fp.Format, arithmetic Arithmetic) error {
	if _, known := arithmetics[arithmetic]; !known {
		return fmt.Errorf("unknown arithmetic %.40q; choose ieee, ftz, fma, ftz+fma or hardware", arithmetic)
	}
	switch {
	case arithmetic != Hardware:
		return nil
	case f != fp.F32 && f != fp.F16:
		return fmt.Errorf("WebGPU has no hardware %v; the arithmetic hardware runs in f32, and in f16 on some adapters, and ieee runs in every format", f)
	case l.device == nil:
		return errors.New("the arithmetic hardware is a WebGPU adapter's own, and this is running on the CPU; choose the device gpu, or ftz+fma, which behaves as many GPUs do")
	case f == fp.F16 && !l.device.Info().ShaderF16:
		return fmt.Errorf("%v has no hardware f16; choose f32, or the arithmetic ieee", l.device.Info())
	}
	return nil
}

func (l *Lab) method(f fp.Format, request Method) (method, error) {
	m := method{arithmetic: request.Arithmetic.orDefault()}
	if err := numeral.CheckFormat(f); err != nil {
		return m, err
	}
	if err := l.checkArithmetic(f, m.arithmetic); err != nil {
		return m, err
	}
	m.Arithmetic = arithmetics[m.arithmetic]
	if added, ok := l.addedScheme(request.Scheme); ok {
		m.scheme, m.digest, m.Library, m.Function = added.Scheme, added.digest, added.library, added.entry
		return m, nil
	}
	scheme, err := l.Scheme(cmp.Or(request.Scheme, exactScheme))
	if err != nil {
		return m, err
	}
	if !scheme.Supports(f) {
		return m, fmt.Errorf("the scheme %s does not run in %v; it runs in %s", scheme.Name, f, list(scheme.Formats))
	}
	m.scheme, m.Library, m.Function = scheme, library.Builtin(), "divide."+scheme.Function
	m.F32, m.F64, m.Exact = scheme.F32, scheme.F64, scheme.Name == exactScheme
	return m, nil
}

// choose returns the named schemes, each once. No names stand for all the schemes that run in the format.
func (l *Lab) choose(f fp.Format, names []string, arithmetic Arithmetic) ([]method, error) {
	if err := numeral.CheckFormat(f); err != nil {
		return nil, err
	}
	if len(names) == 0 {
		for _, scheme := range l.Schemes() {
			if scheme.Supports(f) {
				names = append(names, scheme.Name)
			}
		}
	}
	var methods []method
	for _, name := range names {
		m, err := l.method(f, Method{name, arithmetic})
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(methods, func(other method) bool { return other.scheme.Name == m.scheme.Name }) {
			methods = append(methods, m)
		}
	}
	return methods, nil
}

func runnable(methods []method) []engine.Method {
	inner := make([]engine.Method, len(methods))
	for i, m := range methods {
		inner[i] = m.Method
	}
	return inner
}

// list joins items as a sentence does: "a, b and c".
func list[T any](items []T) string {
	text := ""
	for i, item := range items {
		switch {
		case i > 0 && i == len(items)-1:
			text += " and "
		case i > 0:
			text += ", "
		}
		text += fmt.Sprint(item)
	}
	return text
}
