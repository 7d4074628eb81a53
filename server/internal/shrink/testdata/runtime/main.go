// This program leans on all that the runtime reads from its tables, and on each way into the middle of a function.
package main

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
)

type node struct {
	next  *node
	value int
}

func (n node) get() int { return n.value }

// descend keeps pointers to the heap and to its own frame while the stack grows, is collected, and is left for another.
func descend(depth int, above *node) int {
	onHeap := slices.Repeat([]int{depth}, 1+depth%50)
	here := node{above, depth}
	if depth%500 == 0 {
		runtime.GC()
		runtime.Gosched()
	}
	if depth == 0 {
		sum := 0
		for n := &here; n != nil; n = n.next {
			sum += n.value
		}
		return sum
	}
	return descend(depth-1, &here) + onHeap[len(onHeap)-1]
}

func report(cause *any) { *cause = recover() }

func causeOf(fault func()) (cause any) {
	defer report(&cause)
	for range 2 {
		defer runtime.GC()
	}
	fault()
	return nil
}

func branches(n int) (sum int) {
outer:
	for i := range slices.Values([]int{3, 1, 4, 1, 5, 9, 2, 6}) {
		for j := range n {
			switch (i + j) % 7 {
			case 0:
				continue outer
			case 1, 2:
				sum += i
				fallthrough
			case 3:
				runtime.Gosched()
			case 4:
				defer func() { sum *= 3 }()
			default:
				sum ^= j
			}
		}
	}
	return sum
}

//go:noinline
func crash[T any](cause T) { panic(cause) }

func main() {
	debug.SetGCPercent(1)
	sums := make(chan int)
	for range 4 {
		go func() { sums <- descend(3000, nil) }()
	}
	fmt.Println(<-sums, <-sums, <-sums, <-sums, branches(len(os.Args)+10))

	var none *node
	for _, fault := range []func(){
		func() { none.value++ },
		func() { _ = os.Args[len(os.Args)] },
		func() { _ = 1 / (len(os.Args) - 1) },
		func() { interface{ get() int }(none).get() },
		func() { reflect.ValueOf(crash[string]).Call([]reflect.Value{reflect.ValueOf("reflected")}) },
		func() { reflect.ValueOf(1).Len() },
	} {
		fmt.Println(causeOf(fault))
	}
	crash("the end")
}
