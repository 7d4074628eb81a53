package emit

import (
	"maps"
	"slices"
	"strings"

	"github.com/argand/argand/internal/kernel"
	"github.com/argand/argand/internal/kernel/pass"
)

// A Printer writes one function.
type Printer struct {
	*Unit
	out      strings.Builder
	depth    int
	inTable  bool
	locals   map[string]string
	visible  namespace
	assigned map[string]bool
}

func (u *Unit) newPrinter() *Printer {
	return &Printer{Unit: u, locals: map[string]string{}, visible: namespace{}}
}

func (p *Printer) line(text string) {
	indent := strings.Repeat("    ", p.depth)
	if p.Width == 0 {
		p.out.WriteString(indent + text + "\n")
	} else {
		p.out.WriteString(broken(text, indent, p.Width))
	}
}

// declareLocal returns the source's name for a local, unless another of that name can be seen from here.
func (p *Printer) declareLocal(name string) string {
	spelled := localName(kernel.SourceName(name))
	if p.language.IsKeyword(spelled) || p.language.IsPredeclared(spelled) {
		spelled += "_"
	}
	p.locals[name] = p.visible.ranked(spelled)
	return p.locals[name]
}

func (p *Printer) declaration(name string, function *kernel.Function) string {
	if function.Body.Op != kernel.Block {
		p.inTable = true
		return p.language.Table(p, name, function.Body)
	}
	source := function
	if p.language.HasConstantParams() {
		function = pass.WithConstantParams(function)
	}
	p.assigned = function.Body.Assigned()
	var heading Heading
	var typed []string
	for i, param := range function.Params {
		heading.Params = append(heading.Params, p.declareLocal(param.Name))
		typed = append(typed, p.language.Typed(heading.Params[i], p.TypeName(param.Type)))
	}
	heading.Signature = p.language.Signature(name, strings.Join(typed, ", "), p.TypeName(function.Result))
	p.headings[source] = heading
	keywords, statements := p.language.Opening(p, function)
	p.line(keywords + heading.Signature + " {")
	for _, statement := range statements {
		p.line("    " + statement)
	}
	p.block(function.Body)
	return p.out.String() + "}"
}

// Entries returns the elements of a table, a line for each, between an opening and a closing bracket.
func Entries(opening string, entries []Code, closing string) string {
	lines := make([]string, len(entries))
	for i, entry := range entries {
		lines[i] = "    " + entry.Text
	}
	return opening + "\n" + strings.Join(lines, ",\n") + "\n" + closing
}

func (p *Printer) block(block *kernel.Node) {
	outside := maps.Clone(p.visible)
	p.depth++
	for _, statement := range block.Args {
		p.statement(statement)
	}
	p.depth, p.visible = p.depth-1, outside
}

func (p *Printer) statement(n *kernel.Node) {
	switch n.Op {
	case kernel.Declare:
		p.line(p.variable(n.Name, n.Args[0], p.assigned[n.Name]) + ";")
	case kernel.Assign:
		p.line(p.assignment(n.Args[0], n.Args[1]) + ";")
	case kernel.Return:
		p.line("return " + p.Expression(n.Args[0]).Text + ";")
	case kernel.If:
		p.conditional("if ", n)
	case kernel.For:
		start, counter := p.variable(n.Name, n.Args[0], true), kernel.NewLocal(n.Name, n.Args[0].Type)
		p.line("for (" + start + "; " + p.Expression(n.Args[1]).Text + "; " + p.assignment(counter, n.Args[2]) + ") {")
		p.block(n.Args[3])
		p.line("}")
		delete(p.visible, p.locals[n.Name])
	default:
		p.line(string(n.Op) + ";")
	}
}

func (p *Printer) variable(name string, value *kernel.Node, isAssigned bool) string {
	t := value.Type
	if value.Op == kernel.Zero && value.Name == Unset {
		value = nil
	}
	return p.language.Variable(p, p.declareLocal(name), t, value, isAssigned)
}

// compounds are the operators that are written before "=" where a place is their first operand.
var compounds = []kernel.Op{kernel.Add, kernel.Sub, kernel.Mul, kernel.And, kernel.Or, kernel.Xor}

func (p *Printer) assignment(place, value *kernel.Node) string {
	left, right := p.Expression(place).Text, p.Expression(value)
	switch {
	case !slices.Contains(compounds, value.Op) || right.operator != string(value.Op) || value.Type == kernel.Bool ||
		p.Expression(value.Args[0]).Text != left:
		return left + " = " + right.Text
	case (value.Op == kernel.Add || value.Op == kernel.Sub) && !value.Type.IsFloat() && value.Args[1].Op == kernel.Constant && value.Args[1].Value == 1:
		return left + right.operator + right.operator
	}
	return left + " " + right.operator + "= " + p.Expression(value.Args[1]).Text
}

func (p *Printer) conditional(opening string, n *kernel.Node) {
	p.line(opening + p.language.Condition(p.Expression(n.Args[0])) + " {")
	p.block(n.Args[1])
	otherwise := n.Args[2].Args
	if len(otherwise) == 1 && otherwise[0].Op == kernel.If {
		p.conditional("} else if ", otherwise[0])
		return
	}
	if len(otherwise) > 0 {
		p.line("} else {")
		p.block(n.Args[2])
	}
	p.line("}")
}
