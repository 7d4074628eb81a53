package kernel

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Module is the generic IR of one package: a line for each function, its name and then a tab and JSON.
type Module []byte

// Encode writes functions as a Module, in the order of their names.
func Encode(functions []*Function) (Module, error) {
	lines := make([]string, len(functions))
	for i, function := range functions {
		var line strings.Builder
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(function); err != nil {
			return nil, fmt.Errorf("encoding %s: %w", function.Name, err)
		}
		lines[i] = function.Name + "\t" + line.String()
	}
	slices.Sort(lines)
	return Module(strings.Join(lines, "")), nil
}

// Library links modules by name. It decodes a function when that is first needed, so that a page pays only for what
// it shows. It is safe for concurrent use.
type Library struct {
	functions map[string]func() (*Function, error)
	compiled  Op
}

// NewLibrary returns an empty library. Its compiled Go may take roads that the kernel language lacks: the intrinsic
// compiled is true there and false in the IR, and the other intrinsics of that package may be called only under it.
func NewLibrary(compiled Op) *Library { return &Library{compiled: compiled} }

// With returns a library of l's functions and the modules', which it trusts. Of two with one name, the later stands.
func (l *Library) With(modules ...Module) *Library { return l.with(false, modules...) }

// WithForeign is With for a module that could hold anything. Its functions must pass Verify, and replace none of l's.
func (l *Library) WithForeign(module Module) (*Library, error) {
	linked := l.with(true, module)
	for line := range bytes.Lines(module) {
		name, _, _ := bytes.Cut(line, []byte("\t"))
		if l.functions[string(name)] != nil {
			return nil, fmt.Errorf("the kernel library already has a function %s", name)
		}
		if err := linked.Verify(string(name)); err != nil {
			return nil, err
		}
	}
	return linked, nil
}

func (l *Library) with(foreign bool, modules ...Module) *Library {
	functions := map[string]func() (*Function, error){}
	maps.Copy(functions, l.functions)
	for _, module := range modules {
		for line := range bytes.Lines(module) {
			name, encoded, _ := bytes.Cut(line, []byte("\t"))
			functions[string(name)] = sync.OnceValues(func() (*Function, error) {
				function := &Function{Name: string(name), Foreign: foreign}
				if err := json.Unmarshal(encoded, function); err != nil {
					return nil, fmt.Errorf("the IR of %s is damaged: %w", name, err)
				}
				return function, nil
			})
		}
	}
	return &Library{functions, l.compiled}
}

// Names returns the names of all functions and tables, sorted.
func (l *Library) Names() []string { return slices.Sorted(maps.Keys(l.functions)) }

// Generic returns a function as it was lowered.
func (l *Library) Generic(name string) (*Function, error) {
	decode, found := l.functions[name]
	if !found {
		return nil, fmt.Errorf("the kernel library has no function %s", name)
	}
	return decode()
}

// Specialize returns a function made concrete for a target.
func (l *Library) Specialize(name string, target Target) (*Function, error) {
	return NewSpecializer(l, target.Arithmetic).Entry(name, target.Format)
}
