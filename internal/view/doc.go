// Package view is the folder of what only the page and the command need: colours, figures, and programs that repeat a
// division.
package view
