package table

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/argand/argand/core/fp"
)

const plainRows = "1.5,-2,3,4\n5,6,7,8\n"

var (
	twoRows    = [][]float64{{1.5, -2, 3, 4}, {5, 6, 7, 8}}
	withResult = Options{Fields: DivisionWithResult()}
)

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// readable holds files that give want, or else twoRows. Without a note here, the reader must have none.
var readable = []struct {
	why, text, note string
	options         Options
	want            [][]float64
}{
	{why: "no header", text: plainRows},
	{why: "a mark, capitals and CRLF", text: "\ufeffA,B,C,D\r\n1.5,-2,3,4\r\n5,6,7,8"},
	{why: "Excel's Unicode text", text: utf16("a\tb\tc\td\r\n1.5\t−2\t3\t4\r\n5\t6\t7\t8\r\n")},
	{why: "Excel's CSV for the Mac", text: "a,b,c,d\r1.5,-2,3,4\r5,6,7,8\r"},
	{why: "Excel's separator line", text: "sep=;\n1,5;-2;3;4\n5;6;7;8\n;;;\n"},
	{why: "semicolons and decimal commas", text: "1,5;-2,0;3,0;4,0\n5,0;6,0;7,0;0,8e1\n"},
	{why: "spaces and decimal commas", text: "1,5 -2,0 3,0 4,0\n5,0 6,0 7,0 8,0\n"},
	{why: "quoted decimal commas", text: `"1,5", "-2" ,3,4` + "\n5,6,7,8\n"},
	{why: "R's write.csv2", text: `"";"x";"y"` + "\n" + `"1";1,5-2i;3+4i` + "\n" + `"2";5+6i;7+8i`},
	{why: "R's write.table", text: `"x" "y"` + "\n" + `"3" 1.5-2i 3+4i` + "\n" + `"9" 5+6i 7+8i`},
	{why: "Fortran with decimal commas", text: " (1,5;-2,0) (3,0;4,0)\n (5,0;6,0) (7,0;8,0)\n"},
	{why: "pairs between commas", text: "(1.5,-2),(3,4)\n(5, 6),(7, 8)\n"},
	{why: "C's initialisers", text: "{1.5f, -2.0f}, {3, 4}\n{5,6},{7, 8}\n"},
	{why: "PyTorch's scalars", text: "tensor(1.5-2.j) tensor(3.+4.j, dtype=torch.complex128)\ntensor(5.+6.j) tensor(7.+8.j)\n"},
	{why: "MATLAB's display", text: "z =\n\n   1.5000 - 2.0000i   3.0000 + 4.0000i\n   5.0000 + 6.0000i   7.0000 + 8.0000i\n", note: "read by order"},
	{why: "Julia's writedlm", text: "1.5f0 - 2.0f0im\t3.0f0 + 4.0f0im\n5.0f0 + 6.0f0im\t7.0f0 + 8.0f0im\n"},
	{why: "printed lists", text: "[[1.5, -2, 3, 4],\n [5, 6, 7, 8]]\n"},
	{why: "a printed frame", text: "     a  b  c  d\n0  1.5 -2  3  4\n1  5.0  6  7  8\n"},
	{why: "pandas without names", text: ",0,1,2,3\n0,1.5,-2,3,4\n1,5,6,7,8\n"},
	{why: "Markdown", text: "```\n| a | b | c | d |\n|---|---|--:|---|\n| 1.5 | -2 | 3 | 4 |\n| 5 | 6 | 7 | 8 |\n```\n"},
	{why: "comments", text: strings.Repeat("# 1,2,3,4\n", 1500) + "% run\n1.5,-2,3,4 # easy\n// 9\n  \n5,6,7,8\n#### end\n"},
	{why: "a header in a comment", text: "# c,d,a,b\n3 4 1.5 -2\n7 8 5 6 # last\n"},
	{why: "a comment that is no header", text: "# dividend, divisor\n" + plainRows},
	{why: "joined files", text: "a,b,c,d\n1.5,-2,3,4\n\ufeffa,b,c,d\n5,6,7,8\n"},
	{why: "titles and units", text: "Run 7,,,\nRows,2\n\na,b,c,d\nV,V,A,A\n" + plainRows, note: `skipped 2 rows above the data, from row 1: "Run 7"`},
	{why: "a title and no header", text: "Results of run 7\n" + plainRows, note: "skipped 1 row"},
	{why: "two header rows", text: "y,,x,\nre,im,re,im\n3,4,1.5,-2\n7,8,5,6\n"},
	{why: "other columns, in any order", text: "D,note,c [A],t,b (V),a\n4,\"x, \"\"y\"\"\",3,0,-2,1.5\n8,5\" disk :(,7,0,6,5\n"},
	{why: "text left out at the end", text: "a,b,c,d,note\n1.5,-2,3,4,first\n5,6,7,8\n"},
	{why: "stray bytes in other columns", text: "b,# a,c,d,note\n-2,1.5,3,4,x\x00y\n6,5,7,8,caf\xe9\n"},
	{why: "a separator at the end", text: "1.5,-2,3,4,\n5,6,7,8,\n"},
	{why: "names of parts", text: "Im(den),num_re,Re(den),num.imag\n4,1.5,3,-2\n8,5,7,6\n"},
	{why: "short names of parts", text: "br,bi,ar,ai\n3,4,1.5,-2\n7,8,5,6\n"},
	{why: "unknown names of parts", text: "V_im,I_re,V_re,I_im\n-2,3,1.5,4\n6,7,5,8\n", note: "dividend from columns V_re and V_im"},
	{why: "numbered parts", text: "re1,im1,re2,im2\n" + plainRows, note: "read by order"},
	{why: "x and y as parts", text: "x,y,u,v\n" + plainRows},
	{why: "a and b as operands", text: "i,b,a\n1,3+4i,1.5-2i\n2,7+8i,5+6i\n"},
	{why: "an index and labels", text: "id,case,p,r,s,t\n1,easy,1.5,-2,3,4\n2,hard,5,6,7,8\n", note: "read by order"},
	{why: "picked by name", text: "p,q,r,s,t\n0,3,4,1.5,-2\n0,7,8,5,6\n", options: Options{Columns: []string{"S", " t", "q", "r"}}},
	{why: "picked by number", text: "0 3+4i 1.5 -2\n1 7+8i 5 6\n", options: Options{Columns: []string{"3", "4", "2"}}},
	{why: "Excel leaves out what is 0 or 1", text: "i,3\n2,-i\n", want: [][]float64{{0, 1, 3, 0}, {2, 0, 0, -1}}},
	{why: "a real divisor", text: "1+2i,4\n", want: [][]float64{{1, 2, 4, 0}}, note: "divisor from column 2"},
	{why: "a lone row is no header", text: "0,1,2,3\n", want: [][]float64{{0, 1, 2, 3}}},
	{why: "a later cell settles the comma", text: "1,234;1;1;1\n0,5;1;1;1\n", want: [][]float64{{1.234, 1, 1, 1}, {0.5, 1, 1, 1}}},
	{why: "the user settles it", text: "1,234;1;1;1\n", options: Options{Decimal: "point"}, want: [][]float64{{1234, 1, 1, 1}}},
	{why: "thousands commas", text: `"1,234.5","2,000","-1,000,000",1.125`, want: [][]float64{{1234.5, 2000, -1e6, 1.125}}, note: `"2,000" (row 1) parts the thousands`},
	{why: "other thousands", text: "1.234,5;2.000;1\u00a0000;1 234,5", want: [][]float64{{1234.5, 2000, 1000, 1234.5}}, note: "parts the thousands"},
	{why: "results by name", text: "im,re,a,b,c,d\n6,5,1,2,3,4\n", options: withResult, want: [][]float64{{1, 2, 3, 4, 5, 6}}},
	{why: "results by order", text: "1+2i 3+4i 5+6i\n", options: withResult, want: [][]float64{{1, 2, 3, 4, 5, 6}}, note: "result from column 3"},
	{why: "results that are not found", text: "a,b,c,d,z,t\n1,2,3,4,5,6\n", options: withResult, want: [][]float64{{1, 2, 3, 4}}, note: "not read: z, t"},
	{why: "one real argument", text: "1\n2.5\n", options: Options{Fields: Arguments(false)}, want: [][]float64{{1}, {2.5}}},
	{why: "one with decimal commas", text: "x\n2,5\n", options: Options{Fields: Arguments(false), Decimal: "comma"}, want: [][]float64{{2.5}}},
	{why: "one complex argument", text: "t,im,re\n0,2,1\n", options: Options{Fields: Arguments(true)}, want: [][]float64{{1, 2}}},
	{why: "a complex and a real one", text: "1 2 3\n", options: Options{Fields: Arguments(true, false)}, want: [][]float64{{1, 2, 3}}},
}

func TestFilesAsPeopleHaveThem(t *testing.T) {
	for _, c := range readable {
		if c.want == nil {
			c.want = twoRows
		}
		got, err := readAll(pipe([]byte(c.text)), c.options, fp.F64)
		if err != nil || !sameRows(got.values, c.want) || !strings.Contains(got.notes, c.note) || c.note == "" && got.notes != "" {
			t.Errorf("%s: got %v with notes %q (%v), want %v with %q", c.why, got.values, got.notes, err, c.want, c.note)
		}
	}
}

var refused = []struct {
	text, want string
	options    Options
}{
	{text: "", want: "in: found no rows of numbers; each row needs a,b,c,d"},
	{text: "a,b,c,d\n", want: "found no rows of numbers"},
	{text: "a;b;c;d\n1;2;3;4\n1;2;1,2.5;4\n", want: `in, row 3, column c: "1,2.5" is not a number; write 12.5`},
	{text: "a,b,c,d\n1,,3,4\n", want: "row 2, column b: the cell is empty"},
	{text: "a,b,c,d\n" + plainRows + "1,2i,3,4\n", want: `row 4, column b: "2i" is complex`},
	{text: "a,b,c,d\n(5),2,3,4\n", want: "write it without brackets"},

	// A spoilt first row is neither a title, a header nor a comment.
	{text: "l.5,-2,3,4\n" + plainRows, want: `row 1, column 1: "l.5" is not a number`},
	{text: "one,two,three,4\n" + plainRows, want: `row 1, column 1: "one"`},
	{text: "1+2k 3+4k\n1+2i 3+4i\n", want: `row 1, column 1: "1+2k"`},
	{text: "1.5,-2\n" + plainRows, want: `row 1: "1.5,-2" has 2 cells, and the table 4 columns`},
	{text: "1;2;3;4\n" + plainRows, want: `row 1: "1;2;3;4" has 1 cell`},
	{text: "a,b,c,d\nx,y,z,4\n" + plainRows, want: `row 2, column a: "x"`},
	{text: "NA,NA,NA,NA\n" + plainRows, want: "row 1, column 1: \"NA\" marks a missing value"},
	{text: "#DIV/0!,2,3,4\n" + plainRows, want: "row 1, column 1: \"#DIV/0!\" marks a missing value"},
	{text: "1.0e+03 *\n1 2 3 4\n", want: `row 1: "1.0e+03 *" has 2 cells`},

	{text: "a,b,c,d\n1,5,2,3,4\n2,5,2,3,4\n", want: "a number with a comma in it needs quotes"},
	{text: "a,b,c,d,re,im\n1,2,3,4,5,6\n1,3,4,5,6\n", want: "row 3: \"1,3,4,5,6\" has 5 cells"},
	{text: "a,b,c,d,note\n1,2,3,4,\"open\n1,2,3,4,x\n", want: "row 2: a cell opens with \" and is not closed"},
	{text: "1,234;1;1;1\n", want: `in "1,234" the comma could be a decimal mark or part the thousands; choose a decimal mark`},
	{text: "a;b;c;d\n1;2;3;4\nsingle(1,2);2;3;4\n", want: `"single(1,2)" is not a number`},
	{text: "a;b;c;d\n1;2;3;4\n{1,5};2;3;4\n", want: `"{1,5}" is complex`},
	{text: "1,2 3,4\n", want: `"1,2" could be two parts or one real number`},
	{text: "1.234;1;1;1\n", want: "the point could be a decimal mark"},
	{text: "1,234\t0.5\t0,5\t1\n", want: "could be a decimal mark"},
	{text: strings.Repeat("1.234\t1\t1\t1\n", 1001) + "0,5\t1\t1\t1\n", want: `row 1002, column 1: "0,5" has a decimal comma, but "1.234" in row 1`},
	{text: plainRows, options: Options{Decimal: "german"}, want: "choose a decimal mark, point or comma"},

	{text: "1,2,3,4,5\n", want: "cannot tell what to read from 5 columns"},
	{text: "1,2,3,4,5,6\n", want: "pick the columns"},
	{text: "1,2,3\n", options: withResult, want: "cannot tell what to read from 3 columns"},
	{text: "0,1+2i,3+4i\n", options: withResult, want: "cannot tell what to read"},
	{text: "re,im\n1,2\n", want: "cannot tell what to read"},
	{text: "x_re,x_im,y_re\n1,2,3\n", want: "column y_re is one part of a complex number"},
	{text: "a,b,c,t\n1,2,3,4\n", want: "divisor from columns c and t, but the names say otherwise"},
	{text: "a,b,c,d,a\n1,2,3,4,5\n", want: "columns 1 and 5 are both called a"},
	{text: "V mag,V phase,I mag,I phase\n1,2,3,4\n", want: "may be in degrees or in radians"},
	{text: "a,b,c,d\n1,2,3,4\n", options: Options{Columns: []string{"a", "e"}}, want: `there is no column "e"`},
	{text: plainRows, options: Options{Columns: []string{"1", "2", "3"}}, want: "you picked 3 columns"},

	{text: strings.Repeat("1,", MaxColumns) + "1\n", want: "limit of 1024 columns"},
	{text: plainRows + strings.Repeat("1", MaxLine+1) + "\n", want: "row 3: the line is longer than the limit"},
	{text: "PK\x03\x04\x14\x00", want: "save the table as CSV"},
	{text: "\x1f\x8b\x08", want: "unpack it first"},
}

func TestRefusalsNameThePlaceAndTheCause(t *testing.T) {
	for _, c := range refused {
		if got, err := readAll(strings.NewReader(c.text), c.options, fp.F64); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %.60v (%v), want %q", c.text, got.values, err, c.want)
		}
	}
}
