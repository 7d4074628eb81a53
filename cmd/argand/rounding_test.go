package main

import "testing"

func TestCommandsSayWhatARoundingDid(t *testing.T) {
	const square = "explain x*x/x --real x "
	checkCommands(t, []commandCase{
		{line: square + "x=96 --format e4m3 --arith sat", stdout: "x*x overflows: 9.22e+03 is beyond the largest e4m3, 448, and stops there"},
		{line: square + "x=-96 --format e4m3fnuz --arith zero", stdout: "x*x overflows"},
		{line: "explain x+1-x --real x x=65504 --format f16 --arith up", stdout: "overflows"},
		{line: square + "x=0x1p-10 --format e5m2 --arith up", stdout: "is below the smallest e5m2, 1.53e-05, and is rounded to that"},
		{line: "explain 1 0.01 --format e4m3 --arith up --scheme naive", stdout: "c*c underflows: 9.54e-05 is below the smallest e4m3"},
		{line: "ulps exp sqrt --format e4m3 --arith up --device cpu", stdout: "\nsqrt (up) "},
		{line: "eval dot - --format e4m3 --arith sat --hex", stdin: "64,-64\n1,1\n", stdout: "dot\n-0x1.cp+08\n"},
	})
}
