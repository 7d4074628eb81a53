package emit

import (
	"strings"

	"github.com/argand/argand/internal/kernel"
)

// LikeC is the part of a Language that C and GLSL spell alike.
type LikeC struct{}

func (LikeC) Typed(name, typeName string) string { return typeName + " " + name }
func (LikeC) Signature(name, params, result string) string {
	return result + " " + name + "(" + params + ")"
}
func (LikeC) Condition(c Code) string { return "(" + c.Text + ")" }
func (LikeC) HasConstantParams() bool { return false }

// Fields returns those of a struct, in their braces.
func (LikeC) Fields(fields []string) string {
	return "{\n    " + strings.Join(fields, ";\n    ") + ";\n}"
}

// Zeros returns a Compose of the zeros of an array's or a struct's members, or a scalar's zero.
func Zeros(t kernel.Type) *kernel.Node {
	if t.IsScalar() {
		return kernel.NewConstant(t, 0)
	}
	zeros := kernel.NewNode(kernel.Compose, t)
	for _, member := range t.Members() {
		zeros.Args = append(zeros.Args, Zeros(member))
	}
	return zeros
}

// MayBeMacro reports whether a name is in capitals, as those of macros are.
func MayBeMacro(name string) bool { return name == strings.ToUpper(name) }
