package shrink

import (
	"strings"
	"testing"
)

func TestOnlyJumpsForwardsBecomeBranches(t *testing.T) {
	const (
		// The program counters 0 and 1 stand for the first place, 2 for the second and 3 for the third.
		dispatch = loadSP + loop + block + block + block + getPC + brTable + "\x03\x00\x00\x01\x02" + end
		closing  = end + unreachable + end
		forwards = ifThen + i32Const + "\x03" + setPC + br + "\x03" + end
		back     = i32Const + "\x02" + setPC + br + "\x01"
		given    = "\x02" + localSP + localI64 + dispatch + localGet + "\x02" + wrap + forwards + end + back + end + closing
		want     = "\x03" + localSP + localI64 + localI64 + dispatch + localGet + "\x03" + wrap + brIf + "\x01" + end + back + end + closing
	)
	if got := shrunkFunction([]byte(given)); string(got) != want {
		t.Errorf("got\n%q, want\n%q", got, want)
	}
	for name, code := range map[string]string{"reads the program counter": getPC, "has a vector instruction": "\xfd\x0f"} {
		odd := strings.Replace(given, back, code+back, 1)
		if got := shrunkFunction([]byte(odd)); string(got) != odd {
			t.Errorf("a function that %s became %q", name, got)
		}
	}
}
