package vector

import (
	"fmt"
	"slices"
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

// byUrgency puts first the instructions that have the longest chain waiting for them. Chains that do not depend on each
// other then run side by side, which a processor cannot arrange itself when each is longer than it looks ahead.
func byUrgency(instructions []*value) []*value {
	waiting := map[*value]int{}
	for _, v := range slices.Backward(instructions) {
		waiting[v] += latency(v.mnemonic)
		for _, arg := range v.args {
			waiting[arg] = max(waiting[arg], waiting[v])
		}
	}
	return slices.SortedStableFunc(slices.Values(instructions), func(x, y *value) int { return waiting[y] - waiting[x] })
}

// latency is in cycles, roughly, on processors since 2020.
func latency(mnemonic string) int {
	for cycles, stems := range map[int][]string{20: {"VSQRT"}, 13: {"VDIV", rows}, 4: {"VF", "VMUL", "VROUND", "VCVT"}} {
		if slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(mnemonic, stem) }) {
			return cycles
		}
	}
	return 2
}
