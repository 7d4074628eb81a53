package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/subject"
	"github.com/argand/argand/internal/subject/formula"
)

type expr = formula.Expr

// A tree reads a formula's expressions through its definitions and its spellings. It never writes a definition out in
// full, since each can double the size of the one before.
type tree struct {
	*formula.Formula
	definitions map[string]*expr
	keys        map[*expr]int
	shapes      map[string]int
	steps       int // that matching may still take
}

func newTree(f *formula.Formula) *tree {
	const mostSteps = 200_000
	t := &tree{f, map[string]*expr{}, map[*expr]int{}, map[string]int{}, mostSteps}
	for _, d := range f.Syntax.Definitions {
		if len(d.Names) == 1 {
			t.definitions[d.Names[0].Text] = d.Value
		}
	}
	return t
}

func operation(op string, args ...*expr) *expr { return &expr{Op: op, Args: args} }

func number(n int) *expr { return &expr{Op: formula.NumberOp, Text: strconv.Itoa(n)} }

// whole returns the value of a small whole number. A longer literal could be rounded to one here.
func whole(e *expr) (n int, isWhole bool) {
	x, err := strconv.ParseFloat(e.Text, 64)
	if e.Op != formula.NumberOp || err != nil || len(e.Text) > 15 || !(x < 1<<15) || x == 0 && e.Text != "0" {
		return 0, false
	}
	return int(x), float64(int(x)) == x
}

func isNumber(e *expr, value int) bool {
	n, isWhole := whole(e)
	return isWhole && n == value
}

func isCall(e *expr, name string) bool { return e.Op == formula.CallOp && e.Text == name }

func isSum(e *expr) bool { return e.Op == "+" || e.Op == "-" }

func isProduct(e *expr) bool { return e.Op == "*" || e.Op == "/" }

// synonyms has pairs of another name of a function and the one in the table.
var synonyms = strings.Fields("gamma tgamma  fabs abs  real re  creal re  imag im  cimag im")

// onComplexToo are the table's functions that may be written with a c before them.
var onComplexToo = strings.Fields("exp log log10 log1p sqrt pow abs norm sin cos tan sinh cosh tanh")

// view returns what e stands for, with one spelling for each function and power.
func (t *tree) view(e *expr) *expr {
	for e.Op == formula.NameOp && t.definitions[e.Text] != nil {
		e = t.definitions[e.Text]
	}
	if e.Op != formula.CallOp {
		return e
	}
	name := strings.ToLower(e.Text)
	if i := slices.Index(synonyms, name); i >= 0 {
		name = synonyms[i|1]
	} else if plain, has := strings.CutPrefix(name, "c"); has && slices.Contains(onComplexToo, plain) {
		name = plain
	}
	if name == "pow" {
		return operation("^", e.Args...)
	}
	return &expr{Op: e.Op, Text: name, Args: e.Args}
}

// key numbers expressions, so that two have the same key if they differ only in names, spellings and the order of operands.
func (t *tree) key(e *expr) int {
	if key, known := t.keys[e]; known {
		return key
	}
	v := t.view(e)
	if magnitude, isNegative := unsigned(v); isNegative {
		v = operation(formula.NegateOp, magnitude)
	}
	op, text, args := v.Op, v.Text, v.Args
	if n, isWhole := whole(v); isWhole {
		text = strconv.Itoa(n)
	} else if op == "^" && isNumber(args[1], 2) {
		op, args = "*", []*expr{args[0], args[0]}
	}
	keys := make([]int, len(args))
	for i, arg := range args {
		keys[i] = t.key(arg)
	}
	if op == "+" || op == "*" {
		slices.Sort(keys)
	}
	shape := op + " " + text
	for _, key := range keys {
		shape += " " + strconv.Itoa(key)
	}
	if t.shapes[shape] == 0 {
		t.shapes[shape] = len(t.shapes) + 1
	}
	t.keys[e] = t.shapes[shape]
	return t.keys[e]
}

func (t *tree) same(x, y *expr) bool { return t.key(x) == t.key(y) }

// finder returns a test of whether an expression computes part, of either sign, on the way to its value.
func (t *tree) finder(part *expr) (holds func(*expr) bool) {
	part, _ = unsigned(part)
	known := map[*expr]bool{}
	return func(e *expr) bool {
		found, isKnown := known[e]
		if !isKnown {
			magnitude, _ := unsigned(e)
			found = t.same(magnitude, part) || slices.ContainsFunc(t.view(e).Args, holds)
			known[e] = found
		}
		return found
	}
}

// parse checks a text as a formula of the same variables, and returns the kind of its value.
func (t *tree) parse(s formula.Syntax) (kind subject.Kind, isValid bool) {
	f, err := formula.Parse(s.String(), formula.Options{Variables: append([]subject.Value{}, t.Variables...)})
	if err != nil {
		return 0, false
	}
	return f.Kind(), true
}

func (t *tree) isComplex(e *expr) bool {
	const stepsOfAParse = 500
	t.steps -= stepsOfAParse
	kind, _ := t.parse(pruned(formula.Syntax{Definitions: t.Syntax.Definitions, Value: e}))
	return kind == subject.Complex
}

// pruned drops the definitions that the value does not need.
func pruned(s formula.Syntax) formula.Syntax {
	used := map[string]bool{}
	note := func(e *expr) { used[e.Text] = used[e.Text] || e.Op == formula.NameOp }
	s.Value.Walk(note)
	var kept []formula.Definition
	for _, d := range slices.Backward(s.Definitions) {
		if slices.ContainsFunc(d.Names, func(name *expr) bool { return used[name.Text] }) {
			d.Value.Walk(note)
			kept = append(kept, d)
		}
	}
	slices.Reverse(kept)
	return formula.Syntax{Definitions: kept, Value: s.Value}
}
