// Package testing is the folder of what only tests use: MPFR, the tests' adapter and faulty ones, other projects' test
// sets, and the tests that span several packages or the manual.
package testing
