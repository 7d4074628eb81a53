package kernel

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argand/argand/core/fp"
)

const (
	// MaxTrips is the most trips that one loop may make.
	MaxTrips = 4096
	// maxNodes bounds the work of specialising one entry, which constant arguments could make exponential.
	maxNodes = 1 << 20
)

// Specializer makes generic functions concrete for one arithmetic: it puts in types and formats, folds constants, drops
// dead code, contracts products, and proves that every loop ends. Functions that it returns share their callees.
type Specializer struct {
	library    *Library
	arithmetic Arithmetic
	done       map[string]*Function
	underway   map[string]bool
	nodes      int
}

// NewSpecializer returns a Specializer of a library's functions.
func NewSpecializer(library *Library, arithmetic Arithmetic) *Specializer {
	return &Specializer{library: library, arithmetic: arithmetic, done: map[string]*Function{}, underway: map[string]bool{}}
}

// Entry specialises a function for a format, as Target describes.
func (s *Specializer) Entry(name string, format fp.Format) (*Function, error) {
	generic, err := s.library.Generic(name)
	if err != nil {
		return nil, err
	}
	types := make([]Type, len(generic.TypeParams))
	for i, constraint := range generic.TypeParams {
		types[i] = FloatType(format)
		if constraint == AnyWord {
			types[i] = WordType(format)
		}
	}
	known := knownFormats(generic, slices.Repeat([]fp.Format{format}, len(generic.Params)))
	s.nodes = 0
	if s.arithmetic.InF32 && format.IsNarrow() && isOverOneFloat(generic) {
		asIs := func(x *Node, _ int) *Node { return x }
		return s.instance(widened(generic, F32, s.arithmetic.Rounding, asIs), types, known, s.arithmetic.Rounding)
	}
	return s.instance(generic, types, known, s.arithmetic.Rounding)
}

// Instance specialises a function for these type arguments, and these values of its parameters of a format type. It is
// for the compiler's own calls, so it rounds as those values say, and not as the arithmetic does.
func (s *Specializer) Instance(name string, types []Type, formats ...fp.Format) (*Function, error) {
	generic, err := s.library.Generic(name)
	if err != nil {
		return nil, err
	}
	s.nodes = 0
	return s.instance(generic, types, knownFormats(generic, formats), fp.Nearest)
}

func knownFormats(generic *Function, formats []fp.Format) []*Node {
	known := make([]*Node, len(generic.Params))
	for i, param := range generic.Params {
		if param.Type == FormatValue && len(formats) > 0 {
			known[i], formats = NewConstant(FormatValue, uint64(formats[0])), formats[1:]
		}
	}
	return known
}

// instance specialises a function, and drops each parameter whose value is known.
func (s *Specializer) instance(generic *Function, types []Type, known []*Node, rounding fp.Rounding) (*Function, error) {
	generic = unsealed(generic, types, rounding)
	if strings.HasPrefix(generic.Name, softPackage) {
		known, rounding = withRounding(known, rounding), fp.Nearest
	}
	key := instanceKey(generic.Name, types, known, rounding)
	if function, found := s.done[key]; found {
		return function, nil
	}
	s.underway[generic.Name] = true
	defer delete(s.underway, generic.Name)

	function := &Function{
		Name: generic.Name, Doc: generic.Doc, File: generic.File, Line: generic.Line, Foreign: generic.Foreign,
		Result: generic.Result.Instantiate(types), Variant: variant(types, known),
	}
	body := &specialization{Specializer: s, generic: generic, types: types, rounding: rounding, constants: map[string]*Node{}}
	var declarations []*Node
	for i, param := range generic.Params {
		if known[i] == nil {
			function.Params = append(function.Params, Field{param.Name, param.Type.Instantiate(types)})
			continue
		}
		body.constants[param.Name] = known[i]
		declarations = append(declarations, &Node{Op: Declare, Name: param.Name, Args: []*Node{known[i]}})
	}
	if generic.Body.Op == Block {
		function.Body = NewNode(Block, "", append(declarations, body.block(generic.Body).Args...)...)
		prune(function.Body)
	} else {
		function.Body = body.expression(generic.Body)
	}
	if body.err != nil {
		return nil, body.err
	}
	function.Cost = s.arithmetic.CostOf(function.Body)
	s.done[key] = function
	return function, nil
}

func instanceKey(name string, types []Type, known []*Node, rounding fp.Rounding) string {
	var key strings.Builder
	fmt.Fprint(&key, name, types, rounding)
	for _, value := range known {
		key.WriteString(";")
		if value != nil {
			value.Walk(func(n *Node) { fmt.Fprint(&key, n.Value, ",") })
		}
	}
	return key.String()
}

func variant(types []Type, known []*Node) []string {
	var formats, others []string
	for _, value := range known {
		if value != nil && value.Type == FormatValue {
			formats = append(formats, formatNames(value.Value)...)
		}
	}
	for _, t := range types {
		if t.IsFloat() {
			formats = append(formats, string(t))
		}
		others = append(others, string(t))
	}
	if len(formats) > 0 {
		return formats
	}
	return others
}

// specialization is the state of specialising one function's body.
type specialization struct {
	*Specializer
	generic   *Function
	types     []Type
	rounding  fp.Rounding
	constants map[string]*Node // the locals whose values are known at this point
	line      int
	err       error // the first
}

func (s *specialization) fail(reason string, args ...any) {
	if s.err == nil {
		s.err = &Error{File: s.generic.File, Line: s.generic.Line + s.line, Reason: fmt.Sprintf(reason, args...)}
	}
}

func (s *specialization) block(block *Node) *Node {
	var statements []*Node
	for _, statement := range block.Args {
		s.line = statement.Line
		statements = append(statements, s.statement(statement)...)
		if s.err != nil || len(statements) > 0 && Leaves(statements[len(statements)-1]) {
			break
		}
	}
	return NewNode(Block, "", statements...)
}

// Leaves reports whether control never reaches what follows a statement.
func Leaves(statement *Node) bool {
	switch statement.Op {
	case Return, Break, Continue:
		return true
	case Block:
		return len(statement.Args) > 0 && Leaves(statement.Args[len(statement.Args)-1])
	case If:
		return Leaves(statement.Args[1]) && Leaves(statement.Args[2])
	}
	return false
}

func (s *specialization) statement(n *Node) []*Node {
	out := &Node{Op: n.Op, Name: n.Name, Line: n.Line}
	switch n.Op {
	case Declare:
		out.Args = []*Node{s.expression(n.Args[0])}
		s.remember(n.Name, out.Args[0])
	case Assign:
		out.Args = []*Node{s.place(n.Args[0]), s.expression(n.Args[1])}
		delete(s.constants, n.Args[0].Root().Name)
		if n.Args[0].Op == Local {
			s.remember(n.Args[0].Name, out.Args[1])
		}
	case Return:
		out.Args = []*Node{s.expression(n.Args[0])}
	case If:
		condition := s.expression(n.Args[0])
		if condition.Op == Constant {
			return s.block(n.Args[2-condition.Value]).Args
		}
		out.Args = []*Node{condition, s.branch(n.Args[1]), s.branch(n.Args[2])}
		s.forgetAssigned(out)
	case For:
		s.loop(n, out)
	}
	return []*Node{out}
}

func (s *specialization) remember(local string, value *Node) {
	delete(s.constants, local)
	if isConstant(value) {
		s.constants[local] = value
	}
}

func (s *specialization) forgetAssigned(statement *Node) {
	for local := range statement.Assigned() {
		delete(s.constants, local)
	}
}

// branch specialises a block that may not run, so that what it learns does not outlive it.
func (s *specialization) branch(block *Node) *Node {
	before := maps.Clone(s.constants)
	defer func() { s.constants = before }()
	return s.block(block)
}

// place specialises an assignment's left side.
func (s *specialization) place(n *Node) *Node {
	out := &Node{Op: n.Op, Type: n.Type.Instantiate(s.types), Name: n.Name, Value: n.Value}
	switch n.Op {
	case Member:
		out.Args = []*Node{s.place(n.Args[0])}
	case Index:
		out.Args = []*Node{s.place(n.Args[0]), clampIndex(n.Args[0].Type, s.expression(n.Args[1]))}
	}
	return out
}

func (s *specialization) loop(n, out *Node) {
	start := s.expression(n.Args[0])
	s.forgetAssigned(n)
	condition, next := s.expression(n.Args[1]), s.expression(n.Args[2])
	counts := func(n *Node) bool { return len(n.Args) == 2 && n.Args[0].Op == Local && n.Args[1].Op == Constant }
	if start.Op != Constant || !counts(condition) || !counts(next) {
		s.fail("a loop's start, limit and step must be constants, and its step not zero; break out of it to stop early")
		return
	}
	holds, advance := s.arithmetic.Evaluator(SignatureOf(condition)), s.arithmetic.Evaluator(SignatureOf(next))
	for i := start.Value; holds(i, condition.Args[1].Value, 0) != 0; i = advance(i, next.Args[1].Value, 0) {
		if out.Value++; out.Value > MaxTrips {
			s.fail("this loop makes more than %d trips", MaxTrips)
			return
		}
	}
	out.Args = []*Node{start, condition, next, s.branch(n.Args[3])}
}

func (s *specialization) expression(n *Node) *Node {
	out := &Node{Op: n.Op, Type: n.Type.Instantiate(s.types), Name: n.Name, Value: n.Value, Rounding: n.Rounding}
	if s.nodes++; s.nodes > maxNodes {
		s.fail("folding the constants here takes more than %d steps", maxNodes)
	}
	if s.err != nil {
		return zeroValue(out.Type)
	}
	for _, t := range n.Types {
		out.Types = append(out.Types, t.Instantiate(s.types))
	}
	for _, arg := range n.Args {
		out.Args = append(out.Args, s.expression(arg))
	}
	switch n.Op {
	case Local:
		if value, known := s.constants[n.Name]; known {
			return named(value, SourceName(n.Name))
		}
		return out
	case Call, Table:
		return s.call(out)
	}
	return s.simplify(out)
}

// call links a call to its callee, or replaces it by its value where the arguments decide that.
func (s *specialization) call(n *Node) *Node {
	if s.underway[n.Name] {
		s.fail("%s calls itself, and a GPU has no stack; write a loop", n.Name)
	}
	if !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !isConstant(arg) }) {
		if value := constantResult(s.callee(n, n.Args)); value != nil {
			return named(value, unqualified(n.Name))
		}
	}
	known := make([]*Node, len(n.Args))
	var unknown []*Node
	for i, arg := range n.Args {
		if arg.Type == FormatValue && arg.Op == Constant {
			known[i] = arg
		} else {
			unknown = append(unknown, arg)
		}
	}
	if n.Callee, n.Args = s.callee(n, known), unknown; n.Callee == nil {
		return zeroValue(n.Type)
	}
	if expanded := s.expandCall(n); expanded != nil {
		return expanded
	}
	return n
}

// callee returns nil once specialisation has failed.
func (s *specialization) callee(call *Node, known []*Node) *Function {
	if s.err != nil {
		return nil
	}
	generic, err := s.library.Generic(call.Name)
	if err != nil {
		s.fail("%v", err)
		return nil
	}
	rounding := s.rounding
	if s.generic.widens {
		rounding = call.Rounding
	}
	function, err := s.instance(generic, call.Types, known, rounding)
	s.err = err
	return function
}

func constantResult(function *Function) *Node {
	if function == nil {
		return nil
	}
	value := function.Body
	if value.Op == Block && len(value.Args) == 1 && value.Args[0].Op == Return {
		value = value.Args[0].Args[0]
	}
	if !isConstant(value) {
		return nil
	}
	return value
}
