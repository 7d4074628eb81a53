package lab

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/argand/argand/core/divide"
	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/trace"
	"github.com/argand/argand/internal/subject/userscheme"
)

// An addedScheme is a user's own.
type addedScheme struct {
	divide.Scheme
	library *kernel.Library
	entry   string // its function in the library
	digest  string
}

// addedSchemes are shared by a lab and its standby.
type addedSchemes struct {
	sync.Mutex
	all []addedScheme
}

func (l *Lab) addedSchemes() []addedScheme {
	l.schemes.Lock()
	defer l.schemes.Unlock()
	return slices.Clone(l.schemes.all)
}

func (l *Lab) addedScheme(name string) (addedScheme, bool) {
	for _, added := range l.addedSchemes() {
		if strings.EqualFold(added.Name, strings.TrimSpace(name)) {
			return added, true
		}
	}
	return addedScheme{}, false
}

// Schemes returns the catalogue, followed by the schemes that were added.
func (l *Lab) Schemes() []divide.Scheme {
	schemes := divide.Schemes()
	for _, added := range l.addedSchemes() {
		schemes = append(schemes, added.Scheme)
	}
	return schemes
}

// Scheme finds a scheme by its own name or by that of a library that ships it.
func (l *Lab) Scheme(name string) (divide.Scheme, error) {
	if added, ok := l.addedScheme(name); ok {
		return added.Scheme, nil
	}
	scheme, err := divide.Lookup(name)
	if err != nil {
		for _, added := range l.addedSchemes() {
			err = fmt.Errorf("%w; or your own %s", err, added.Name)
		}
	}
	return scheme, err
}

var schemeName = regexp.MustCompile(`^[\pL\pN][\pL\pN._+-]{0,63}$`)

// AddScheme adds a user's scheme, or replaces the one added under that name, which must not be the catalogue's. The IR
// is what schemefile.Lower makes of the scheme's source.
func (l *Lab) AddScheme(name string, ir []byte) error {
	if !schemeName.MatchString(name) {
		return fmt.Errorf("a scheme cannot be named %.70q; use up to 64 letters, digits and hyphens", name)
	}
	if taken, err := divide.Lookup(name); err == nil {
		return fmt.Errorf("the name %s already stands for the scheme %s; try my-%s", name, taken.Name, name)
	}
	added, err := link(name, ir)
	if err != nil {
		return err
	}
	l.schemes.Lock()
	defer l.schemes.Unlock()
	l.schemes.all = append(slices.DeleteFunc(l.schemes.all, func(old addedScheme) bool { return strings.EqualFold(old.Name, name) }), added)
	return nil
}

func link(name string, ir []byte) (addedScheme, error) {
	var lowered userscheme.Scheme
	if err := json.Unmarshal(ir, &lowered); err != nil {
		return addedScheme{}, fmt.Errorf("the IR of the scheme %s is damaged: %w", name, err)
	}
	linked, err := lowered.Link()
	if err != nil {
		return addedScheme{}, err
	}
	added := addedScheme{library: linked, entry: lowered.Function}
	function, err := added.library.Generic(added.entry)
	if err != nil {
		return added, err
	}
	added.Scheme = divide.Scheme{
		Name: name, Function: lowered.Name, File: function.File, Summary: "Your own scheme.",
		Formats: fp.Formats(), Libraries: []divide.Library{},
	}
	digest := fnv.New64a()
	digest.Write(lowered.Module)
	added.digest = fmt.Sprintf("%016x", digest.Sum64())
	if added.Cost, err = added.costIn(fp.F32); err != nil {
		return added, err
	}
	added.CostF64, err = added.costIn(fp.F64)
	return added, err
}

// costIn counts the operations on the operand that divide.Cost names.
func (s addedScheme) costIn(f fp.Format) (divide.Cost, error) {
	tracer, err := trace.New(s.library, s.entry, kernel.Target{Format: f})
	if err != nil {
		return divide.Cost{}, err
	}
	var cost divide.Cost
	counters := map[kernel.Op]*int{
		kernel.Add: &cost.Add, kernel.Sub: &cost.Add, kernel.Mul: &cost.Mul, kernel.Div: &cost.Div, kernel.Sqrt: &cost.Div,
		kernel.FMA: &cost.FMA, kernel.Scale: &cost.Scale,
	}
	for _, step := range tracer.Run(f.FromFloat64(1), f.FromFloat64(2), f.FromFloat64(4), f.FromFloat64(3)).Steps {
		if counter, counted := counters[step.Op]; counted {
			*counter++
			cost.Wide = cost.Wide || step.Result.Format().Width() > f.Width()
		}
	}
	cost.Integer = cost == divide.Cost{}
	return cost, nil
}
