// Package truth finds the true value of a formula, by ball arithmetic. It shares no arithmetic with what it judges.
//
// Package ball has the real arithmetic, and package meaning says what each function of the catalogue is in it. This package
// runs a formula's nodes through those, at 128 bits and then at whatever higher precision the result's radius calls for,
// until the whole of each part's ball rounds to one value.
package truth
