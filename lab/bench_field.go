package lab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/files/numeral"
	"github.com/argand/argand/internal/files/setting"
	"github.com/argand/argand/internal/study/bench"
	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

// A benchField is all that takes part in a benchmark.
type benchField struct {
	schemes   []bench.Scheme
	functions []subject.Function
}

// benchField reads a request's names. A group leaves out what cannot run; naming such a thing is an error.
func (l *Lab) benchField(request BenchRequest, track bench.Track) (field benchField, err error) {
	arithmetics, err := l.benchArithmetics(request)
	if err != nil {
		return field, err
	}
	addScheme := func(name string) error {
		for _, arithmetic := range arithmetics {
			m, err := l.method(request.Format, Method{name, arithmetic})
			if err != nil {
				return err
			}
			if l.device == nil && m.digest != "" {
				return fmt.Errorf("the CPU's benchmark times compiled Go, and your scheme %s is not compiled; "+setting.Adapter, m.scheme.Name)
			}
			if l.device == nil && m.arithmetic != IEEE {
				return fmt.Errorf("the CPU's benchmark times compiled Go, whose arithmetic is ieee, and %s has %s; ask for its formula, %s, or "+setting.Adapter,
					m.name, m.arithmetic, m.scheme.Name)
			}
			scheme := bench.Scheme{Name: m.name, Candidate: m.Candidate, F32: m.scheme.F32, F64: m.scheme.F64}
			if l.device != nil && !m.IsQuotient() {
				scheme.Variant = string(m.arithmetic)
			}
			if !slices.ContainsFunc(field.schemes, func(s bench.Scheme) bool { return s.Name == scheme.Name && s.Variant == scheme.Variant }) {
				field.schemes = append(field.schemes, scheme)
			}
		}
		return nil
	}
	addFunction := func(function subject.Function) error {
		if err := errors.Join(function.Check(request.Format), track.Refuses(function)); err != nil {
			return err
		}
		if !slices.ContainsFunc(field.functions, func(other subject.Function) bool {
			return other.Kernel == function.Kernel && other.Name == function.Name
		}) {
			field.functions = append(field.functions, function)
		}
		return nil
	}

	names := request.Names
	if len(names) == 0 {
		names = []string{"schemes", "functions"}
	}
	for _, name := range names {
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "schemes":
			for _, scheme := range l.Schemes() {
				_ = addScheme(scheme.Name)
			}
		case "functions":
			for _, function := range slices.Concat(subject.All(subject.Precise), subject.All(subject.Fast)) {
				if _, isScheme := schemeOf(function); !isScheme {
					_ = addFunction(function)
				}
			}
		default:
			if err := l.benchNamed(name, addScheme, addFunction); err != nil {
				return field, err
			}
		}
	}
	if len(field.schemes)+len(field.functions) == 0 {
		return field, fmt.Errorf("none of the %s can be timed on the %s", numeral.List(names), l.place().Name)
	}
	return field, nil
}

func (l *Lab) benchNamed(name string, addScheme func(string) error, addFunction func(subject.Function) error) error {
	_, schemeErr := l.Scheme(name)
	if schemeErr == nil {
		return addScheme(name)
	}
	if strings.ContainsAny(name, "(+*/^") || strings.Contains(name, " - ") {
		function, _, err := formula.Lookup(name, "", formula.Options{})
		if err != nil {
			return err
		}
		return addFunction(function)
	}
	tier := subject.Precise
	bare, isFast := strings.CutPrefix(strings.ToLower(strings.TrimSpace(name)), "fast.")
	if isFast {
		tier = subject.Fast
	}
	function, err := subject.Lookup(bare, tier)
	if err != nil {
		return errors.Join(schemeErr, err)
	}
	if scheme, isScheme := schemeOf(function); isScheme {
		return addScheme(scheme)
	}
	return addFunction(function)
}

// schemeOf returns the scheme behind the functions cdiv and cdiv_smith, and their like.
func schemeOf(function subject.Function) (name string, isScheme bool) {
	name = exactScheme
	if other, found := strings.CutPrefix(function.Name, "cdiv_"); found {
		name = strings.ReplaceAll(other, "_", "-")
	}
	return name, strings.HasPrefix(function.Kernel, "divide.")
}

// benchArithmetics leaves the default one empty, for a library's name to bring its own.
func (l *Lab) benchArithmetics(request BenchRequest) ([]Arithmetic, error) {
	if len(request.Arithmetics) == 0 {
		if l.checkArithmetic(request.Format, Hardware) == nil {
			return []Arithmetic{Hardware, ""}, nil
		}
		return []Arithmetic{""}, nil
	}
	var chosen []Arithmetic
	for _, arithmetic := range request.Arithmetics {
		arithmetic = arithmetic.orDefault()
		if err := l.checkArithmetic(request.Format, arithmetic); err != nil {
			return nil, err
		}
		if l.device == nil && arithmetic != IEEE {
			return nil, fmt.Errorf("the CPU's benchmark times compiled Go, whose arithmetic is ieee; for %s "+setting.Adapter, arithmetic)
		}
		chosen = append(chosen, arithmetic)
	}
	return chosen, nil
}
