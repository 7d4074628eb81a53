package front

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
)

// maxConstantBits bounds the numerator and the denominator of a constant, as a fraction. The type checker adds two
// constants by aligning them, so that 1e-600000000 + 1 takes it 250 MB. At this bound it takes 8 KiB.
const maxConstantBits = 1 << 16

// constantSizes bounds the bits of constants before any is evaluated. No operation gives more bits than its operands
// have together, but for a shift. Names are not resolved: each stands for the largest constant that bears it.
type constantSizes struct {
	bits     map[string]int
	topLevel map[string]ast.Expr // those whose bits are not known yet
}

// oversizedConstant returns the first expression of a file that may be a constant past maxConstantBits, or nil.
func oversizedConstant(file *ast.File) (found ast.Expr) {
	sizes := constantSizes{map[string]int{}, map[string]ast.Expr{}}
	for _, declaration := range file.Decls {
		eachConstant(declaration, func(name string, value ast.Expr) { sizes.topLevel[name] = value })
	}
	ast.Inspect(file, func(n ast.Node) bool {
		check := func(expression ast.Expr) int {
			bits := sizes.of(expression)
			if bits > maxConstantBits && found == nil {
				found = expression
			}
			return bits
		}
		eachConstant(n, func(name string, value ast.Expr) { sizes.note(name, check(value)) })
		if expression, is := n.(ast.Expr); is {
			check(expression)
		}
		return found == nil
	})
	return found
}

// eachConstant visits those that a node declares. One without a value repeats the last.
func eachConstant(n ast.Node, visit func(name string, value ast.Expr)) {
	declaration, is := n.(*ast.GenDecl)
	if !is || declaration.Tok != token.CONST {
		return
	}
	var values []ast.Expr
	for _, spec := range declaration.Specs {
		spec := spec.(*ast.ValueSpec)
		if len(spec.Values) > 0 {
			values = spec.Values
		}
		for i, value := range values {
			visit(spec.Names[min(i, len(spec.Names)-1)].Name, value)
		}
	}
}

func (s constantSizes) note(name string, bits int) { s.bits[name] = max(s.bits[name], bits) }

func (s constantSizes) of(expression ast.Expr) (bits int) {
	const longestShift, otherName = 1100, 8
	ast.Inspect(expression, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BasicLit:
			bits += literalBits(n.Value)
		case *ast.Ident:
			if value, isPending := s.topLevel[n.Name]; isPending {
				delete(s.topLevel, n.Name)
				s.note(n.Name, s.of(value))
			}
			bits += max(s.bits[n.Name], otherName)
		case *ast.BinaryExpr:
			if n.Op == token.SHL {
				bits += longestShift
			}
		case *ast.CompositeLit: // its elements are checked one by one
			return false
		}
		return true
	})
	return min(bits, maxConstantBits+1)
}

func literalBits(text string) int {
	text = strings.ToLower(strings.NewReplacer("_", "", "i", "").Replace(text))
	marker, bitsEach := "e", 4
	if strings.HasPrefix(text, "0x") {
		marker, bitsEach = "p", 1
	}
	digits, exponent, _ := strings.Cut(text, marker)
	size, _ := strconv.ParseInt(strings.TrimLeft(exponent, "+-"), 10, 24) // one that is too large gives the largest
	return 4*len(digits) + bitsEach*int(size)
}
