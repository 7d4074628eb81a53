package emit

import (
	"fmt"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// printer writes one function.
type printer struct {
	*Shader
	source     *kernel.Function
	out        strings.Builder
	depth      int
	inTable    bool
	locals     map[string]string
	localNames namespace
	assigned   map[string]bool
}

func newPrinter(shader *Shader, function *kernel.Function) *printer {
	return &printer{Shader: shader, source: function, locals: map[string]string{}, localNames: namespace{}}
}

func (p *printer) line(format string, args ...any) {
	fmt.Fprintf(&p.out, strings.Repeat("    ", p.depth)+format+"\n", args...)
}

func (p *printer) declareLocal(name string) string {
	p.locals[name] = p.localNames.fresh(localName(kernel.SourceName(name)))
	return p.locals[name]
}

func (p *printer) declaration(name string) string {
	if p.source.Body.Op != kernel.Block {
		return p.table(name)
	}
	p.assigned = p.source.Body.Assigned()
	var params, copies []string
	for _, param := range p.source.Params {
		local := p.declareLocal(param.Name)
		if p.assigned[param.Name] { // WGSL's parameters are constant
			given := p.localNames.fresh(local + "Given")
			copies, local = append(copies, fmt.Sprintf("var %s = %s;", local, given)), given
		}
		params = append(params, local+": "+p.TypeName(param.Type))
	}
	p.line("fn %s(%s) -> %s {", name, strings.Join(params, ", "), p.TypeName(p.source.Result))
	for _, statement := range copies {
		p.line("    %s", statement)
	}
	p.block(p.source.Body)
	return p.out.String() + "}"
}

func (p *printer) table(name string) string {
	table := p.source.Body
	p.inTable = true
	if table.Op != kernel.Compose {
		return fmt.Sprintf("const %s = %s;", name, p.expression(table))
	}
	p.line("const %s = %s(", name, p.TypeName(table.Type))
	for _, entry := range table.Args {
		p.line("    %s,", p.expression(entry))
	}
	return p.out.String() + ");"
}

func (p *printer) block(block *kernel.Node) {
	p.depth++
	for _, statement := range block.Args {
		p.statement(statement)
	}
	p.depth--
}

func (p *printer) statement(n *kernel.Node) {
	switch n.Op {
	case kernel.Declare:
		keyword, value := "let", p.expression(n.Args[0])
		if p.assigned[n.Name] {
			keyword = "var"
		}
		p.line("%s %s = %s;", keyword, p.declareLocal(n.Name), value)
	case kernel.Assign:
		p.line("%s = %s;", p.expression(n.Args[0]), p.expression(n.Args[1]))
	case kernel.Return:
		p.line("return %s;", p.expression(n.Args[0]))
	case kernel.If:
		p.conditional("if", n)
	case kernel.For:
		counter := p.declareLocal(n.Name)
		p.line("for (var %s = %s; %s; %s = %s) {", counter, p.expression(n.Args[0]), p.expression(n.Args[1]), counter, p.expression(n.Args[2]))
		p.block(n.Args[3])
		p.line("}")
	default:
		p.line("%s;", n.Op)
	}
}

func (p *printer) conditional(opening string, n *kernel.Node) {
	p.line("%s %s {", opening, p.expression(n.Args[0]))
	p.block(n.Args[1])
	otherwise := n.Args[2].Args
	if len(otherwise) == 1 && otherwise[0].Op == kernel.If {
		p.conditional("} else if", otherwise[0])
		return
	}
	if len(otherwise) > 0 {
		p.line("} else {")
		p.block(n.Args[2])
	}
	p.line("}")
}
