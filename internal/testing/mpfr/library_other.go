//go:build !((linux || darwin) && (amd64 || arm64))

package mpfr

import "errors"

var errPlatform = errors.New("they are loaded only on 64-bit Linux and macOS")

func load() error { return errPlatform }

func call(string, ...uintptr) int32 { panic(errPlatform) }

func setFloat(number, float64) { panic(errPlatform) }
