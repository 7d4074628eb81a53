//go:build !js

package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argand/argand/internal/testing/testenv"
)

// A commandCase is a command line that prints stdout or, if it has a refusal, fails with that.
type commandCase struct{ line, stdin, stdout, refusal string }

func checkCommands(t *testing.T, cases []commandCase) {
	t.Helper()
	for _, c := range cases {
		stdout, stderr, status := piped(t, c.stdin, strings.Fields(c.line)...)
		if (status != 0) != (c.refusal != "") || !strings.Contains(stderr, c.refusal) || !strings.Contains(stdout, c.stdout) {
			t.Errorf("%s of %q: status %d, want %q%s\n%s%s", c.line, c.stdin, status, c.stdout, c.refusal, stdout, stderr)
		}
	}
}

// TestFilesThatAreEasilyMisread reads the files in the shared folder's data/misread.
func TestFilesThatAreEasilyMisread(t *testing.T) {
	t.Chdir(testenv.Shared(t, "data/misread"))
	const check = "audit --format f32 --check "
	checkCommands(t, []commandCase{
		{line: check + "audit-result-all-nan.csv", stdout: "miss on 2 of 2", refusal: "in f32, your results"},
		{line: check + "audit-result-real-valued.csv", stdout: "miss on 1 of 1", refusal: "in f32, your results"},
		{line: check + "audit-result-unreadable.csv", refusal: `"error" is not a number`},
		{line: check + "audit-result-unknown-name.csv", refusal: "not read (mine_re, mine_im)"},
		{line: check + "audit-x-result.csv", refusal: "the names say otherwise"},
		{line: "eval cdiv divisor-first-eval-cdiv.csv", stdout: "re,im\n0.44,0.08\n"},
		{line: "eval cabs grid-xy-beats-re-im.csv", refusal: "two readings"},
		{line: "divide r-index-X-beats-num.csv", refusal: "two readings"},
		{line: "eval sum label-starts-with-hash.csv", refusal: "may be a comment or a row"},
		{line: "eval sqrt missing-row-one-column.csv", refusal: "the cell is empty"},
		{line: "eval product pandas-series-header-0.csv", refusal: "as pandas writes them"},
		{line: "eval sum total-row.csv", refusal: "may sum up"},
		{line: "eval cabs polar-abs-arg.csv", stdout: "cabs\n2\n"},
		{line: "eval cabs magnitude-angle.s1p", stdout: "cabs\n0.5\n0.25\n"},
		{line: "eval cabs magnitude-angle.s1p --columns 2,3", stdout: "cabs\n0.5\n0.25\n"},
		{line: "eval creal ../instruments/complex.mtx", stdout: "creal\n0.646\n0.709\n0.754\n0.276\n0.679\n0.655\n0.162\n0.118\n0.498\n"},
		{line: "divide four-rows-with-results.npy", refusal: "pick the columns with --columns"},
		{line: "divide numpy-print-elided.txt", refusal: "were not printed"},
	})
}

func TestEveryCommandReadsAFileInOneWay(t *testing.T) {
	// Each is (−500 + 1000i) / (300 + 400i), or is refused.
	for text, isRead := range map[string]bool{
		"divisor,dividend\n300+400i,-500+1000i":    true,
		"w,z\n300+400i,-500+1000i":                 true,
		"z,y,x\n1+2i,300+400i,-500+1000i":          true,
		"re,im,c,d,a,b\n1,2,300,400,-500,1000":     true,
		"freq,V_re,V_im,I\n50,-500,1000,300+400i":  true,
		"x,result\n-500+1000i,300+400i":            false,
		"y,num,den,x\n1i,-500+1000i,300+400i,1+1i": false,
	} {
		cases := []commandCase{
			{line: "divide -", stdout: "re,im\n1,2\n"},
			{line: "eval cdiv -", stdout: "re,im\n1,2\n"},
			{line: "eval cdiv_naive -", stdout: "re,im\n1,2\n"},
			// In f16 the textbook's products overflow, so the audit names the operands of a miss.
			{line: "audit - --format f16 --scheme naive", stdout: "argand explain -500+1000i 300+400i"},
		}
		for i := range cases {
			if cases[i].stdin = text; !isRead {
				cases[i].stdout, cases[i].refusal = "", "--columns"
			}
		}
		checkCommands(t, cases)
	}
}

func TestArgumentsByTheirCommonNames(t *testing.T) {
	checkCommands(t, []commandCase{
		{line: "eval cmplx -", stdin: "im,re\n1,2", stdout: "re,im\n2,1\n"},
		{line: "eval pow -", stdin: "exponent,base\n3,2", stdout: "pow\n8\n"},
		{line: "eval sub -", stdin: "b,a\n3,2", stdout: "sub\n-1\n"},
		{line: "eval csub -", stdin: "x,y,z\n5i,2i,9i", stdout: "re,im\n0,3\n"},
		{line: "eval atan2 -", stdin: "x,t\n1,0", refusal: "the names say otherwise"},
	})
}

func TestCheckPassesOnlyWhatItJudged(t *testing.T) {
	const check = "audit - --scheme exact --check"
	checkCommands(t, []commandCase{
		{line: check, stdin: "x,y,result\n4i,2i,nan", refusal: "your results"},
		{line: check, stdin: "x,y,result\n4i,2i,2", stdout: "all within"},
		{line: check, stdin: "x,y,z\n4i,2i,nan", refusal: "not read (z)"},
		{line: check, stdin: "x,y,mine\n4i,2i,failed\n4i,2i,failed\n4i,2i,7", refusal: "not read (mine)"},
		{line: check + " --columns x,y,mine", stdin: "x,y,mine\n4i,2i,7", refusal: "your results"},
		{line: check + " --columns x,y", stdin: "x,y,mine\n4i,2i,7", stdout: "Recommended: exact"},
		{line: check, stdin: "id,case,x,y\n1,easy,4i,2i", stdout: "Recommended: exact"},
		{line: check, stdin: "1e50 0 1e50 0", stdout: "Recommended: none in f32", refusal: "1 row whose operands f32 cannot hold; if only f64 matters"},
		{line: check + " --format f32", stdin: "1e50 0 1e50 0 nan nan", stdout: "1 row could not be judged", refusal: "not judged"},
	})
}

// npyBytes lays an array out as NumPy's description of the format says.
func npyBytes(description, shape string, data any) []byte {
	dictionary := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", description, shape)
	file, _ := binary.Append(fmt.Appendf(nil, "\x93NUMPY\x01\x00\x76\x00%-117s\n", dictionary), binary.LittleEndian, data)
	return file
}

func writeFiles(t *testing.T, files map[string][]byte) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnArrayForEachArgument(t *testing.T) {
	writeFiles(t, map[string][]byte{
		"x.npy":     npyBytes("<c8", "(1, 3, 1)", []complex64{-5 + 10i, 8i, 6}),
		"y.npy":     npyBytes("<c8", "(1, 3, 1)", []complex64{3 + 4i, 2i, -3}),
		"wrong.npy": npyBytes("<c8", "(1, 3, 1)", []complex64{1 + 2i, 4, 2}),
		"f.npy":     npyBytes("<f4", "(1, 3)", []float32{1, 3, 8}),
		"n.npy":     npyBytes("<i8", "(1, 3)", []int64{1, 2, -1}),
		"one.npy":   npyBytes("<u2", "()", []uint16{0x3f80}),
		"m.mtx":     []byte("%%MatrixMarket matrix array real general\n1 2\n4\n9\n"),
	})
	for line, want := range map[string][]byte{
		"divide x.npy y.npy":              npyBytes("<c8", "(1, 3, 1)", []complex64{1 + 2i, 4, -2}),
		"eval cnorm y.npy":                npyBytes("<f4", "(1, 3, 1)", []float32{25, 4, 9}),
		"eval ldexp f.npy n.npy":          npyBytes("<f4", "(1, 3)", []float32{2, 12, 4}),
		"eval frexp f.npy":                npyBytes("<f8", "(1, 3, 2)", []float64{0.5, 1, 0.75, 2, 0.5, 4}),
		"eval sum f.npy":                  npyBytes("<f4", "(1,)", []float32{12}),
		"eval sqrt one.npy --format bf16": npyBytes("<f4", "()", []float32{1}),
		"eval sqrt m.mtx":                 []byte(strings.Replace(string(npyBytes("<f8", "(1, 2)", []float64{2, 3})), "False, 'shape': (1, 2), }", "True, 'shape': (1, 2), } ", 1)),
	} {
		_, stderr, _ := piped(t, "", strings.Fields(line+" -o out.npy")...)
		// The sign of a zero part is not this test's concern.
		if got, _ := os.ReadFile("out.npy"); strings.ReplaceAll(string(got), "\x00\x00\x00\x80", "\x00\x00\x00\x00") != strings.ReplaceAll(string(want), "\x00\x00\x00\x80", "\x00\x00\x00\x00") {
			t.Errorf("%s wrote %q, want %q\n%s", line, got, want, stderr)
		}
	}
	checkCommands(t, []commandCase{
		{line: "audit x.npy y.npy wrong.npy --check", stdout: "The worst is row 3", refusal: "in f32, your results"},
		{line: "divide x.npy f.npy", refusal: "the shape of x.npy is (1, 3, 1), and that of f.npy is (1, 3)"},
		{line: "divide x.npy m.mtx", refusal: "m.mtx: this is not a .npy array"},
		{line: "divide x.npy y.npy wrong.npy", refusal: "3 files"},
		{line: "divide x.npy y.npy --columns 2,1", refusal: "--columns only in one file"},
		{line: "divide - -", refusal: "only one file can be standard input"},
		{line: "eval add x.npy y.npy", refusal: "x.npy: the array is complex"},
		{line: "divide x.npy y.npy -o y.npy", refusal: "would replace"},
	})
}

func TestOutputReplacesNothingThatIsRead(t *testing.T) {
	const scheme = "package mine\n\nfunc Divide(a, b, c, d float32) (re, im float32) { return a / c, b / c }\n"
	writeFiles(t, map[string][]byte{"mine.go": []byte(scheme), "rows.csv": []byte("1,2,3,4\n")})
	if err := os.Link("mine.go", "linked.csv"); err != nil {
		t.Fatal(err)
	}
	checkCommands(t, []commandCase{
		{line: "divide rows.csv --scheme-file mine.go -o mine.go", refusal: "would replace"},
		{line: "divide rows.csv --scheme-file mine.go -o linked.csv", refusal: "would replace"},
		{line: "eval cdiv rows.csv -o ./rows.csv", refusal: "would replace"},
		{line: "divide rows.csv -o out.s2p", refusal: "cannot write .s2p files; name the output .csv, .tsv or .npy"},
		{line: "eval cmul rows.csv -o out.txt", refusal: "cannot write .txt files"},
	})
	left, _ := filepath.Glob("*")
	if kept, _ := os.ReadFile("mine.go"); string(kept) != scheme || len(left) != 3 {
		t.Errorf("the folder holds %v", left)
	}
}
