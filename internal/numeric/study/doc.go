// Package study is the arithmetic of the lab's studies: drawing operands, and judging a result against the correctly
// rounded quotient. It is integer code in the kernel language, so the CPU and every GPU draw the same samples and reach
// the same verdicts. Values are encodings: operands are a, b, c, d of (a + bi) / (c + di), and results are re, im.
package study
