package vector

import (
	"maps"
	"slices"
)

// stageLength is about how many instructions run in one loop over a block.
//
// A function is one long chain of instructions that wait for each other, and a processor looks too little ahead to
// start on the next vector meanwhile. So the chain is cut into stages, each of which is a loop over the whole block,
// and the few values that cross a cut wait on the stack. That makes a long function up to half as fast again.
const stageLength = 30

// inOrder returns the instructions that some values need.
func inOrder(needed []*value) []*value {
	found := map[*value]bool{}
	var visit func(v *value)
	visit = func(v *value) {
		if !found[v] && !v.isConstant() && v.mnemonic != state {
			found[v] = true
			for _, arg := range v.args {
				visit(arg)
			}
		}
	}
	for _, v := range needed {
		visit(v)
	}
	return slices.SortedFunc(maps.Keys(found), func(x, y *value) int { return x.id - y.id })
}

// staged cuts instructions into stages of about equal length, where the fewest values cross.
func staged(instructions, needed []*value, stageLength int) (stages [][]*value) {
	lastUse := map[*value]int{}
	for i, v := range instructions {
		for _, arg := range v.args {
			lastUse[arg] = i
		}
	}
	for _, v := range needed {
		lastUse[v] = len(instructions)
	}
	crossing := func(start, cut int) (count int) {
		for _, v := range instructions[start:cut] {
			if lastUse[v] >= cut {
				count++
			}
		}
		return count
	}
	start := 0
	for left := (len(instructions) + stageLength/2) / stageLength; left > 1; left-- {
		even := (len(instructions) - start) / left
		best := start + even
		for cut := start + even*3/4; cut <= start+even*5/4; cut++ {
			if crossing(start, cut) < crossing(start, best) {
				best = cut
			}
		}
		stages, start = append(stages, instructions[start:best]), best
	}
	return append(stages, instructions[start:])
}
