package arrays

import (
	"fmt"
	"strings"
)

// cellSize is that of a vec4u, the most that a shader loads at once.
const cellSize = 16

// cells is how a shader sees an array or a scalar: as u32, vec2u or vec4u values of some whole elements each.
type cells struct {
	Type
	name    string // of the variable that holds the current cell
	perCell int
}

func (c cells) cellType() string {
	return map[int]string{4: "u32", 8: "vec2u", 16: "vec4u"}[c.perCell*c.Size()]
}

// locate returns the words that hold a scalar of the current cell, and the offset of its bits if it is less than a word.
// The element's index may count from any earlier cell.
func (c cells) locate(element string, part int) (words []string, offset string) {
	first := fmt.Sprintf("%du", part*c.ScalarSize())
	if c.perCell > 1 {
		first = fmt.Sprintf("(%s %% %du * %du + %s)", element, c.perCell, c.Size(), first)
	}
	switch {
	case c.cellType() == "u32":
		words = []string{c.name}
	case c.ScalarSize() == 8:
		words = []string{fmt.Sprintf("%s[%s / 4u]", c.name, first), fmt.Sprintf("%s[%s / 4u + 1u]", c.name, first)}
	default:
		words = []string{fmt.Sprintf("%s[%s / 4u]", c.name, first)}
	}
	return words, "(" + first + " % 4u * 8u)"
}

// get returns the expression for a scalar's bits.
func (c cells) get(element string, part int) string {
	width := 8 * c.ScalarSize()
	if c.Format != 0 {
		width = c.Format.Width()
	}
	switch words, offset := c.locate(element, part); width {
	case 64:
		return "vec2u(" + strings.Join(words, ", ") + ")"
	case 32:
		return words[0]
	default:
		return fmt.Sprintf("(%s >> %s) & %#xu", words[0], offset, 1<<width-1)
	}
}

// set returns the statements that put a scalar's bits in a cell.
func (c cells) set(element string, part int, bits string) string {
	switch words, offset := c.locate(element, part); c.ScalarSize() {
	case 8:
		return fmt.Sprintf("%s = %s.x; %s = %[2]s.y;", words[0], bits, words[1])
	case 4:
		return fmt.Sprintf("%s = %s;", words[0], bits)
	default:
		return fmt.Sprintf("%s = (%[1]s & ~(%#[3]xu << %[4]s)) | ((%[2]s & %#[3]xu) << %[4]s);", words[0], bits, 1<<(8*c.ScalarSize())-1, offset)
	}
}
