package schemefile_test

import (
	"fmt"

	"github.com/argand/argand/lab"
	"github.com/argand/argand/lab/schemefile"
)

func ExampleLower() {
	ir, err := schemefile.Lower("mine.go", []byte(`package mine

import "github.com/argand/argand/core/fp"

func Halved[T fp.Float](a, b, c, d T) (re, im T) { return Naive(a/2, b/2, c/2, d/2) }`))
	if err != nil {
		panic(err)
	}
	l := lab.New(nil)
	if err := l.AddScheme("halved", ir); err != nil {
		panic(err)
	}
	schemes := l.Schemes()
	fmt.Println(schemes[len(schemes)-1].Name, "costs", schemes[len(schemes)-1].Cost)
	// Output: halved costs 3 add, 6 mul, 6 div
}
