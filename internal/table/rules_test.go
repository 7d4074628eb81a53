package table

import "testing"

func TestANameIsNeverReadAsAnother(t *testing.T) {
	const sayOtherwise, twoReadings = "the names say otherwise", "two readings"
	division, audit := Division(), DivisionWithResult()
	checkFiles(t, []fileCase{
		{why: "a real result", text: "x,y,result\n2i,1i,7\n", fields: audit, want: one(0, 2, 0, 1, 7, 0)},
		{why: "is left alone by divide", text: "x,y,result\n2,1,7\n", fields: division, want: one(2, 0, 1, 0)},
		{why: "z and w", text: "w,z\n1i,2i\n", fields: division, want: one(0, 2, 0, 1)},
		{why: "z is the result of x and y", text: "x,y,z\n1i,2i,3i\n", fields: audit, want: one(0, 1, 0, 2, 0, 3)},
		{why: "any function knows the dividend", text: "den,num\n1i,2i\n", fields: Arguments(true, true), want: one(0, 2, 0, 1)},
		{why: "a coordinate", text: "x,re,im\n9,3,4\n", want: one(3, 4)},
		{why: "a time", text: "time,value\n9,3\n", want: one(3, 0)},
		{why: "names that say nothing", text: "re,im,re,im\n1,2,3,4\n", fields: division, want: one(1, 2, 3, 4)},
		{why: "parts with units", text: "y_re (V),y_im (V),x_re (V),x_im (V)\n3,4,1,2\n", fields: division, want: one(1, 2, 3, 4)},
		{why: "a header with its own separator", text: "divisor,dividend\n1i 2i\n", fields: division, want: one(0, 2, 0, 1)},
		{why: "units between spaces", text: "divisor (V) dividend (V)\n1i 2i\n", fields: division, want: one(0, 2, 0, 1)},
		{why: "one choice for every command", text: "1 2 3 4 5 6\n", columns: "3 4 1 2 5 6", fields: division, want: one(3, 4, 1, 2)},

		{why: "a result as the divisor", text: "x,result\n1i,2i\n", fields: audit, refusal: sayOtherwise},
		{why: "for divide too", text: "x,re,im\n1i,2,3\n", fields: division, refusal: sayOtherwise},
		{why: "a name among words", text: "The divisor,The dividend\n1i,2i\n", fields: division, refusal: sayOtherwise},
		{why: "a number as a part", text: "t,z\n1,2\n", refusal: sayOtherwise},
		{why: "a grid", text: "x,y,re,im\n1,2,3,4\n", refusal: twoReadings},
		{why: "R's index", text: "X,num,den\n1,1i,2i\n", fields: division, refusal: twoReadings},
		{why: "two conventions", text: "x,y,z,w\n1i,2i,3i,4i\n", fields: division, refusal: twoReadings},
		{why: "two results", text: "x,y,re,im,got\n1i,1i,1,0,1i\n", fields: audit, refusal: "either column re or column got"},
		{why: "a stray part", text: "x,y,y_im\n1i,2,3\n", fields: division, refusal: "y_im is one part"},
		{why: "a result that is no number", text: "x,y,result\n1i,1i,failed\n", fields: audit, refusal: `"failed" is not a number`},
	})
}

func TestNoLineIsDroppedOrCountedInDoubt(t *testing.T) {
	real := Arguments(false)
	checkFiles(t, []fileCase{
		{why: "a comment among labels", text: "run,x\n# not today\na,1\n", fields: real, want: one(1)},
		{why: "a row made a comment", text: "x\n#2\n1\n", fields: real, want: one(1)},
		{why: "a label in quotes", text: "run,x\n\"#2\",1\n", fields: real, want: one(1)},
		{why: "counting from 0", text: "0\n1\n", fields: real, want: [][]float64{{0}, {1}}},
		{why: "a zero with its point", text: "0.0\n1.5\n", fields: real, want: [][]float64{{0}, {1.5}}},
		{why: "a spacer in a wide table", text: "a,b,c\n1,2,3\n,,\n4,5,6\n", fields: Arguments(true, false), want: [][]float64{{1, 2, 3}, {4, 5, 6}}},
		{why: "empty rows at the end", text: "re,im\n1,2\n,\n", want: one(1, 2)},
		{why: "dashes for units", text: "a,b,c,d\n-,-,-,-\n1,2,3,4\n", fields: Division(), want: one(1, 2, 3, 4)},

		{why: "a label with #", text: "run,x\na,1\n#7,2\n", fields: real, refusal: `row 3: "#7,2" may be a comment or a row`},
		{why: "one with %, in the first row", text: "% up,2\na,1\n", fields: real, refusal: "row 1: \"% up,2\" may be"},
		{why: "an empty cell alone", text: "x\n1\n\"\"\n", fields: real, refusal: "row 3, column x: the cell is empty"},
		{why: "at the very start", text: "\"\"\n1\n", fields: real, refusal: "row 1, column 1: the cell is empty"},
		{why: "two of them", text: "re,im\n1,2\n,\n3,4\n", refusal: "row 3: the cells are empty"},
		{why: "an empty first row", text: "name,x\na,\nb,2\n", fields: real, refusal: "row 2, column x: the cell is empty"},
		{why: "a spoilt one is no header", text: "name,value\na,oops\nb,2\nc,3\n", fields: real, refusal: `row 2, column value: "oops"`},
		{why: "nor a unit", text: "x\nl.5\n2\n", fields: real, refusal: `row 2, column x: "l.5"`},
		{why: "a Series' header", text: "0\n0.5\n4.0\n", fields: real, refusal: "the numbers of the columns"},
		{why: "a frame's", text: "0,1\n3,4\n", refusal: "the numbers of the columns"},
		{why: "a Series' index", text: "0,1.5\n1,2.5\n", refusal: "the numbers of the rows"},
		{why: "a total", text: "part,x\na,1\nTOTAL:,1\n", fields: real, refusal: `row 3: "TOTAL" may sum up`},
		{why: "one in the index", text: "id,x\n1,1\n2,3\nMean,2\n", fields: real, refusal: `row 4: "Mean" may sum up`},
		{why: "elided numbers", text: "[5. 6. ... 7. 8.]\n", fields: Division(), refusal: "were not printed"},
	})
}
