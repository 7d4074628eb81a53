// Package agreement tests that every way of running kernel code gives the same bits: compiled Go, the tracer, the column
// runner, WebGPU and printed C. Built for WebAssembly, the same tests run on the browser's WebGPU.
package agreement
