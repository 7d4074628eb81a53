package lanes

import (
	"fmt"
	"strconv"
	"strings"
	"unsafe"
)

// A Slice is one of a caller's, of any type of element.
type Slice struct {
	Start        unsafe.Pointer
	Length, Size int
}

// Of describes a slice.
func Of[E any](s []E) Slice {
	return Slice{unsafe.Pointer(unsafe.SliceData(s)), len(s), int(unsafe.Sizeof(s[0]))}
}

// Clashes reports whether two slices share memory in any way but being the same.
func (s Slice) Clashes(t Slice) bool {
	p, q := uintptr(s.Start), uintptr(t.Start)
	return s != t && p < q+uintptr(t.Length*t.Size) && q < p+uintptr(s.Length*s.Size)
}

// Run computes dst from the operands, on all cores if they are long. It writes nothing if their lengths differ, or if dst
// overlaps an operand without being the same; its error then calls the function by the name given.
func (k *Kernel) Run(name string, dst Slice, operands ...Slice) error {
	at := Slices{dst.Start}
	for i, operand := range operands {
		if operand.Length != dst.Length {
			return errLengths(name, dst, operands)
		}
		at[1+i] = operand.Start
	}
	for i, operand := range operands {
		if dst.Clashes(operand) {
			return fmt.Errorf("%s: dst overlaps %s at an offset, so results would overwrite operands; pass the same slice or a separate one", name, operandNames[i])
		}
	}
	elementwise.Share(application{k, at}, dst.Length, WorkersFor(dst.Length))
	return nil
}

var operandNames = [...]string{"x", "y", "z"}

func errLengths(name string, dst Slice, operands []Slice) error {
	names, lengths := []string{"dst"}, []string{strconv.Itoa(dst.Length)}
	for i, operand := range operands {
		names, lengths = append(names, operandNames[i]), append(lengths, strconv.Itoa(operand.Length))
	}
	list := func(words []string) string {
		return strings.Join(words[:len(operands)], ", ") + " and " + words[len(operands)]
	}
	return fmt.Errorf("%s needs slices of one length, and %s have %s elements", name, list(names), list(lengths))
}

var elementwise Crew[application]

type application struct {
	kernel *Kernel
	at     Slices
}

func (a application) Do(start, end int) { a.kernel.Apply(a.kernel.From(a.at, start), end-start) }
