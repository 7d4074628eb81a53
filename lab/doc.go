// Package lab studies complex division schemes: it explains one quotient, maps errors, and ranks schemes on random
// operands, on every operand of an 8-bit format, or on a user's own. Requests and results are plain values with a JSON
// form, and the page and the command line are two faces of this package.
package lab
