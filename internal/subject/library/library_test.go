package library

import "testing"

func TestEveryFunctionIsWellFormed(t *testing.T) {
	for _, name := range Builtin().Names() {
		if err := Builtin().Verify(name); err != nil {
			t.Error(err)
		}
	}
}
