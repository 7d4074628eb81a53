// Package study is the folder of the studies' bulk work: the tallies and maps of division, a function's error, speeds and
// an adapter's habits. Each takes its candidates from package subject, and computes them through package run.
package study
