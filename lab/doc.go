// Package lab holds Argand's studies. Requests and results are plain values with a JSON form, and the page and the
// command line are two faces of this package. Make a [Lab] with [New], on the CPU or on a WebGPU device.
//
//   - One quotient: [Lab.Explain] works it under each scheme.
//   - Ranking schemes: [Lab.Survey] on random operands, [Lab.Census] on every operand of a format of up to 8 bits, and
//     [Lab.Audit] on a file's rows. [Lab.AddScheme] adds your own.
//   - Where a scheme fails: [Lab.Map].
//   - Columns of numbers: [Lab.Divide] and [Lab.Eval].
//   - A function or a formula in place of division: a request's [Subject].
//   - Measurements: [Lab.Ulps] of a function's error, [Lab.Probe] of an adapter's floats, and [Lab.Bench] of speed.
//
// What stays from one version to the next is what the manual shows: the names that it uses, and the fields of the JSON.
package lab
