package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argand/argand/internal/subject"
)

// plainNames are the names that stand for other functions than their own and the one with a c before it. Of several, the
// first that takes the arguments is meant. A formula has no integers, so ldexp takes its exponent as scalb does.
var plainNames = map[string][]string{
	"abs": {"fabs", "cabs"}, "complex": {"cmplx"}, "re": {"creal"}, "im": {"cimag"}, "min": {"fmin"}, "max": {"fmax"},
	"gamma": {"tgamma"}, "ldexp": {"scalb"}, "scalbn": {"scalb"}, "fma": {"fma", "cmuladd_real", "cmuladd"},
	"pow": {"pow", "cpow_real", "cpow"}, "mul": {"mul", "cmul_real", "cmul"}, "div": {"div", "cdiv_real", "real_cdiv", "cdiv"},
	"add": {"add", "cadd_real", "cadd"}, "sub": {"sub", "csub_real", "real_csub", "csub"},
}

// meanings returns the functions that a name can stand for, the real ones first.
func meanings(name string) (found []*subject.Function) {
	names, isPlain := plainNames[name]
	if !isPlain {
		names = []string{name, "c" + name}
	}
	for i, candidate := range names {
		// The complex "eil" is not ceil.
		if f := entry(candidate); f != nil && (isPlain || i == 0 || isOnComplex(f)) {
			found = append(found, f)
		}
	}
	return found
}

func isOnComplex(f *subject.Function) bool {
	return slices.ContainsFunc(slices.Concat(f.Params, f.Results), func(v subject.Value) bool { return v.Kind == subject.Complex })
}

// results lists a call, and returns its results.
func (c *checker) results(e *Expr) []value {
	name := strings.ToLower(e.Text)
	functions := c.functionsOf(e, name)
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.number(arg)
	}
	c.at = e
	if x := args[0]; c.kind(x) == subject.Real {
		switch name {
		case "re", "real", "conj":
			return args
		case "recip":
			return []value{c.operator("/", c.constant("1"), x)}
		}
	}
	// A real is promoted only if there is no other way to read the call.
	function := functions[len(functions)-1]
	if i := slices.IndexFunc(functions, func(f *subject.Function) bool {
		return slices.EqualFunc(f.Params, args, func(param subject.Value, arg value) bool { return param.Kind == c.kind(arg) })
	}); i >= 0 {
		function = functions[i]
	}
	for i, param := range function.Params {
		if param.Kind == subject.Complex {
			args[i] = c.complexOf(args[i])
		} else if c.kind(args[i]) == subject.Complex {
			c.refuseComplex(e.Args[i], args[i], e.Text+" takes a real number here")
		}
	}
	values := []value{c.call(function.Name, args...)}
	if len(function.Results) == 2 {
		c.Nodes[values[0].node].Source = e
		second := c.Nodes[values[0].node]
		second.Result, second.Kind = 1, function.Results[1].Kind
		values = append(values, c.add(second))
	}
	return values
}

// functionsOf returns the meanings of a call's name, and refuses a call that can have none.
func (c *checker) functionsOf(e *Expr, name string) []*subject.Function {
	functions := meanings(name)
	_, isValue := c.names[e.Text]
	switch {
	case functions == nil && (isValue || name == "pi"):
		refuse(e.At, "%s is not a function; a product needs its *, as in %[1]s*(…)", e.Text)
	case functions == nil && slices.ContainsFunc(subject.Reductions(), func(f subject.Function) bool { return f.Name == name }):
		refuse(e.At, "%s takes a whole array, and a formula works on one row", e.Text)
	case functions == nil:
		refuse(e.At, "there is no function %s%s", e.Text, suggestion(name))
	case strings.HasSuffix(name, "_f32") || name == "from_i32":
		refuse(e.At, "%s converts between formats, and a formula has just one", e.Text)
	case len(e.Args) != len(functions[0].Params):
		var names []string
		for _, param := range functions[0].Params {
			names = append(names, param.Name)
		}
		refuse(e.At, "%s is called as %[1]s(%s)", e.Text, strings.Join(names, ", "))
	}
	return functions
}

// elsewhere has what other languages and books call some functions, each followed by how to write it here.
var elsewhere = strings.Fields(`ln log  lg log10  angle arg  phase arg  conjugate conj  power pow  mod fmod  rint nearbyint
	absolute abs  abs2 norm  rect polar  gammaln lgamma  loggamma lgamma  ndtr phi  ndtri probit  maximum max  minimum min
	square z^2  inv 1/z  cot 1/tan(z)  sec 1/cos(z)  csc 1/sin(z)  coth 1/tanh(z)  sech 1/cosh(z)  cis exp(i*x)  sinc sin(z)/z
	sign copysign(1,x)  sgn copysign(1,x)  where x<0?a:b  if x<0?a:b`)

// suggestion returns "; did you mean …?" for a name that is close to a function's, and else nothing.
func suggestion(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	if i := slices.Index(elsewhere, name); i >= 0 && i%2 == 0 {
		return "; did you mean " + elsewhere[i+1] + "?"
	}
	name = strings.Replace(name, "arc", "a", 1)
	var names []string
	for _, f := range subject.All(subject.Precise) {
		if plain := strings.TrimPrefix(f.Name, "c"); slices.Contains(meanings(plain), entry(f.Name)) {
			names = append(names, plain)
		}
		names = append(names, f.Name)
	}
	best, least := "", min(len(name)/3+1, 3)
	for _, known := range append(names, "abs", "complex", "gamma", "min", "max") {
		if d := editDistance(name, known); d < least {
			best, least = known, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// withSuggestion puts, in place of the list of all functions, the one that a misspelt name is close to.
func withSuggestion(err error, name string) error {
	folded := strings.ToLower(strings.TrimSpace(name))
	if functions := meanings(folded); functions != nil && entry(folded) == nil {
		return fmt.Errorf("there is no function %q; did you mean %s?", name, functions[len(functions)-1].Name)
	}
	if hint := suggestion(name); hint != "" && entry(folded) == nil {
		return fmt.Errorf("there is no function %q%s", name, hint)
	}
	if _, unknown := subject.Lookup(name, subject.Precise); unknown != nil && folded != "" {
		return fmt.Errorf("%w; if it is a variable, write it in brackets", err)
	}
	return err
}

// editDistance counts the letters that must be added, dropped, changed or swapped with a neighbour.
func editDistance(from, to string) int {
	if max(len(from), len(to)) > 2*min(len(from), len(to))+2 {
		return max(len(from), len(to))
	}
	cost := make([][]int, len(from)+1)
	for i := range cost {
		cost[i] = make([]int, len(to)+1)
		for j := range cost[i] {
			if cost[i][j] = i + j; i == 0 || j == 0 {
				continue
			}
			cost[i][j] = min(cost[i-1][j], cost[i][j-1], cost[i-1][j-1]) + 1
			if from[i-1] == to[j-1] {
				cost[i][j] = cost[i-1][j-1]
			} else if i > 1 && j > 1 && from[i-1] == to[j-2] && from[i-2] == to[j-1] {
				cost[i][j] = min(cost[i][j], cost[i-2][j-2]+1)
			}
		}
	}
	return cost[len(from)][len(to)]
}
