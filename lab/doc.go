// Package lab holds Argand's studies. Requests and results are plain values with a JSON form, and the page and the
// command line are two faces of this package. Make a [Lab] with [New], on the CPU or on a WebGPU device.
//
//   - One quotient: [Lab.Explain] works it under each scheme, and [Lab.Code] writes it as a program.
//   - Ranking schemes: [Lab.Survey] on random operands, [Lab.Census] on every operand of an 8-bit format, and
//     [Lab.Audit] on a file's rows. [Lab.AddScheme] adds your own.
//   - Pictures: [Lab.Map] of a scheme's errors, [Lab.DrawFunction] of a complex function, and [Lab.DrawNewton] of an
//     iteration that divides. [Lab.ValueAt] and [Lab.Orbit] give the numbers behind one pixel of the last two.
//   - Columns of numbers: [Lab.Divide] and [Lab.Eval].
//   - Measurements: [Lab.Ulps] of a function's error, [Lab.Probe] of an adapter's floats, and [Lab.Bench] of speed.
package lab
