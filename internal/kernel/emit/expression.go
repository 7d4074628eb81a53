package emit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// code is a WGSL expression. WGSL gives most pairs of operators no precedence, so one that has an operator at its top
// is bracketed wherever it is an operand.
type code struct {
	text     string
	operator string
}

func (c code) String() string { return c.text }

func (c code) operand() string {
	if c.operator != "" {
		return "(" + c.text + ")"
	}
	return c.text
}

func call(function string, args ...code) code {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return code{text: function + "(" + strings.Join(texts, ", ") + ")"}
}

func prefix(operator string, x code) code { return code{operator + x.operand(), "prefix"} }

func infix(x code, operator string, y code) code {
	isSum := func(operator string) bool { return operator == "+" || operator == "-" }
	isProduct := func(operator string) bool { return operator == "*" || operator == "/" }
	chains := operator == x.operator && strings.ContainsAny(operator, "&|^")
	left, right := x.operand(), y.operand()
	if chains || x.operator == "prefix" || isSum(operator) && (isSum(x.operator) || isProduct(x.operator)) {
		left = x.text
	}
	if y.operator == "prefix" || isSum(operator) && isProduct(y.operator) {
		right = y.text
	}
	return code{left + " " + operator + " " + right, operator}
}

// arguments brackets each "x < y" in a list, which a later ">" would turn into the start of a template.
func (p *printer) arguments(nodes []*kernel.Node) []code {
	codes := make([]code, len(nodes))
	for i, n := range nodes {
		if codes[i] = p.expression(n); codes[i].operator == "<" && i < len(nodes)-1 {
			codes[i] = code{text: codes[i].operand()}
		}
	}
	return codes
}

func (p *printer) expression(n *kernel.Node) code {
	switch n.Op {
	case kernel.Constant:
		return p.constant(n)
	case kernel.Zero:
		return call(p.TypeName(n.Type))
	case kernel.Local:
		return code{text: p.locals[n.Name]}
	case kernel.Table:
		return code{text: p.function(n.Callee)}
	case kernel.Member:
		return code{text: p.expression(n.Args[0]).operand() + "." + FieldName(n.Name)}
	case kernel.Index:
		return code{text: p.expression(n.Args[0]).operand() + "[" + p.index(n.Args[1]) + "]"}
	case kernel.Compose:
		return call(p.TypeName(n.Type), p.arguments(n.Args)...)
	case kernel.Call:
		return call(p.function(n.Callee), p.arguments(n.Args)...)
	}
	return p.operation(n)
}

func (p *printer) index(n *kernel.Node) string {
	if n.Op == kernel.Constant {
		return strconv.FormatUint(n.Value, 10)
	}
	return p.expression(n).text
}

func word(bits uint32) string {
	if bits < 100 {
		return fmt.Sprintf("%du", bits)
	}
	return fmt.Sprintf("%#xu", bits)
}

func (p *printer) constant(n *kernel.Node) code {
	text := word(uint32(n.Value))
	switch {
	case p.pipeline.IsNative(n.Type):
		return p.nativeConstant(n)
	case n.Type == kernel.Bool:
		return code{text: strconv.FormatBool(n.Value != 0)}
	case n.Type == kernel.I32 && int32(n.Value) == math.MinInt32:
		return code{text: "i32(-0x80000000)"}
	case n.Type == kernel.I32 && int32(n.Value) < 0:
		return prefix("-", code{text: fmt.Sprintf("%di", -int32(n.Value))})
	case n.Type == kernel.I32:
		return code{text: fmt.Sprintf("%di", n.Value)}
	case n.Type.IsWide():
		text = "vec2u(" + text + ", " + word(uint32(n.Value>>32)) + ")"
	}
	if n.Type.IsFloat() && n.Value != 0 {
		text += " /* " + n.Type.Format().Text(n.Value) + " */"
	}
	return code{text: text}
}

// nativeConstant writes a decimal where any compiler reads that back to the same value, even by way of an f64.
func (p *printer) nativeConstant(n *kernel.Node) code {
	format, magnitude := n.Type.Format(), n.Type.Format().Abs(n.Value)
	// A table can call no function. It holds only Go's constants, which are finite and never −0.
	if !p.inTable && n.Value != 0 && (magnitude < format.MinNormal() || !format.IsFinite(magnitude)) {
		return call(p.primitive(p.TypeName(n.Type)+"_from_bits"), code{text: word(uint32(n.Value))})
	}
	text := format.Text(magnitude)
	if wide, _ := strconv.ParseFloat(text, 64); format.FromFloat64(wide) != magnitude || wide > format.Float64(format.Max()) {
		text = format.Hex(magnitude)
	}
	literal := code{text: text + map[string]string{"f32": "f", "f16": "h"}[p.TypeName(n.Type)]}
	if format.SignBit(n.Value) {
		return prefix("-", literal)
	}
	return literal
}
