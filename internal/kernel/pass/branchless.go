package pass

import (
	"math"
	"slices"
	"strconv"

	"github.com/argand/argand/internal/kernel"
)

// cheapSize is the most instructions that are run needlessly to save a branch.
const cheapSize = 24

// ForPastedShaders are ForShaders for code that people read.
var ForPastedShaders = []Pass{Narrow, RemoveSingleBranches, Define, Flush, Soften, Split}

func (c *Context) isCheap(n *kernel.Node) bool { return c.CostOf(n).Work <= cheapSize }

// RemoveBranches turns small ifs into selects, and a small && or || into & or |. Software adapters take far longer to
// compile a branch, and any GPU runs a small one by running both its sides. No expression has an effect or can fail.
func RemoveBranches(c *Context, body *kernel.Node) *kernel.Node {
	return c.withoutBranches(body, math.MaxInt)
}

// RemoveSingleBranches is RemoveBranches for code that people read: it leaves an if that would take more than one select.
func RemoveSingleBranches(c *Context, body *kernel.Node) *kernel.Node {
	return c.withoutBranches(body, 1)
}

func (c *Context) withoutBranches(body *kernel.Node, mostStatements int) *kernel.Node {
	return body.Rewrite(func(n *kernel.Node) *kernel.Node {
		switch {
		case n.Op == kernel.Block:
			return c.withSelects(n, mostStatements)
		case n.Op == kernel.AndAlso && c.isCheap(n.Args[1]):
			return kernel.NewNode(kernel.And, n.Type, n.Args...)
		case n.Op == kernel.OrElse && c.isCheap(n.Args[1]):
			return kernel.NewNode(kernel.Or, n.Type, n.Args...)
		}
		return n
	})
}

func (c *Context) withSelects(block *kernel.Node, mostStatements int) *kernel.Node {
	var reversed []*kernel.Node
	for _, statement := range slices.Backward(block.Args) {
		if statement.Op != kernel.If {
			reversed = append(reversed, statement)
		} else if merged := c.mergedReturns(statement, reversed); merged != nil {
			reversed = []*kernel.Node{merged}
		} else {
			selects := c.mergedAssignments(statement, mostStatements)
			slices.Reverse(selects)
			reversed = append(reversed, selects...)
		}
	}
	slices.Reverse(reversed)
	return kernel.NewNode(kernel.Block, "", reversed...)
}

// mergedReturns makes one return of an if that returns and the return that is its alternative, or gives nil.
func (c *Context) mergedReturns(branch *kernel.Node, following []*kernel.Node) *kernel.Node {
	then, otherwise := branch.Args[1].Args, slices.Concat(branch.Args[2].Args, following)
	for _, side := range [][]*kernel.Node{then, otherwise} {
		if len(side) != 1 || side[0].Op != kernel.Return || !side[0].Args[0].Type.IsScalar() || !c.isCheap(side[0]) {
			return nil
		}
	}
	return kernel.NewNode(kernel.Return, "", selection(branch.Args[0], then[0].Args[0], otherwise[0].Args[0]))
}

func selection(condition, then, otherwise *kernel.Node) *kernel.Node {
	return kernel.NewNode(kernel.Select, then.Type, otherwise, then, condition)
}

// mergedAssignments makes selects of an if that only declares and assigns; any other it returns as it is.
func (c *Context) mergedAssignments(branch *kernel.Node, mostStatements int) []*kernel.Node {
	condition, then, otherwise := branch.Args[0], branch.Args[1].Args, branch.Args[2].Args
	all := slices.Concat(then, otherwise)
	needsBranch := func(n *kernel.Node) bool {
		return n.Op != kernel.Declare && (n.Op != kernel.Assign || !n.Args[0].Type.IsScalar())
	}
	if slices.ContainsFunc(all, needsBranch) || !c.isCheap(branch.Args[1]) || !c.isCheap(branch.Args[2]) {
		return []*kernel.Node{branch}
	}
	if len(then) == 1 && len(otherwise) == 1 && written(then[0]) != "" && written(then[0]) == written(otherwise[0]) {
		return []*kernel.Node{kernel.NewNode(kernel.Assign, "", then[0].Args[0], selection(condition, then[0].Args[1], otherwise[0].Args[1]))}
	}
	if len(all) > mostStatements {
		return []*kernel.Node{branch}
	}
	var merged []*kernel.Node
	if len(all) > 1 && (condition.Op != kernel.Local || branch.Assigned()[condition.Name]) {
		c.conditions++
		held := kernel.NewLocal("holds#if"+strconv.Itoa(c.conditions), kernel.Bool)
		merged, condition = []*kernel.Node{{Op: kernel.Declare, Name: held.Name, Args: []*kernel.Node{condition}}}, held
	}
	for i, statement := range all {
		if statement.Op == kernel.Assign {
			place, value := statement.Args[0], statement.Args[1]
			if i < len(then) {
				value = selection(condition, value, place)
			} else {
				value = selection(condition, place, value)
			}
			statement = kernel.NewNode(kernel.Assign, "", place, value)
		}
		merged = append(merged, statement)
	}
	return merged
}
