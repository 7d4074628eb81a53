// Package truth is the folder of the references that Argand is judged by at run time: exact rationals, and series in
// math/big. They share no code with what they judge.
package truth
