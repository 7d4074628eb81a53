package vector

import (
	"fmt"
	"strings"
)

// ArgumentNames and ResultNames are those in the Go declaration of a routine for one element.
var (
	ArgumentNames = []string{"a", "b", "c", "d", "e", "f"}
	ResultNames   = []string{"re", "im"}
)

// scalarMove moves one float between memory and the first lane.
func (g *graph) scalarMove() string { return strings.Replace(g.float("VMOV"), "P", "S", 1) }

// inFrame returns the address of a float among the arguments, or the results that start at a place.
func (g *graph) inFrame(name string, start, index int) string {
	return fmt.Sprintf("%s+%d(FP)", name, start+index*g.width/8)
}

// one prints a routine for one element, and returns the size of its arguments and results.
func (w *writer) one(instructions []*value, b body, mask *value, isInverted bool) (size int) {
	w.stageEnd = len(instructions) + 1
	w.firstRecord()
	for _, v := range instructions {
		w.instruction(v)
	}
	start := (b.arguments*w.width/8 + 7) &^ 7
	for i, result := range b.results {
		w.say(w.scalarMove(), w.inRegister(result), w.inFrame(ResultNames[i], start, i))
	}
	w.say(w.float("VMOVMSK"), w.inRegister(mask), "AX")
	w.say("TESTL", "$1", "AX")
	w.say(map[bool]string{true: "SETNE", false: "SETEQ"}[isInverted], w.inFrame("isCommon", start, len(b.results)))
	w.say("RET")
	return start + len(b.results)*w.width/8 + 1
}
