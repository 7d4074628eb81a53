// Package view is the folder of what only the page and the command need. Packages axis, colour, conformal and scene describe
// a figure, and the lab's results hold their values. The others stand on the lab: picture, plot and profile draw, reproducer
// writes a division as a program, notation sets a formula as MathML, lesson runs the tour's own experiments, and typescript
// writes the page's types.
package view
