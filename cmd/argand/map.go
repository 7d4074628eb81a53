package main

import (
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/literal"
	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/internal/view/plot"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

var mappedByDefault = []string{"naive", "smith", "kokkos", "cuda", "annex-g", "lapack"}

// maxFigurePixels keeps a figure within some hundreds of megabytes.
const maxFigurePixels = 1 << 26

type mapFlags struct {
	sharedFlags
	scene                               scene.Scene
	output, view, viewport, size, pixel string
	against, againstArithmetic          string
	dark, normwise                      bool
}

func newMap() *cobra.Command {
	var flags mapFlags
	cmd := &cobra.Command{
		Use:   "map -o OUT.png",
		Short: "Draw error maps of the schemes",
		Long: `Map draws where each scheme fails, or where two disagree. Each pixel is one division.

Views:
  magnitudes  log2 of the divisor across and of the dividend up, with random phases
  plane       the complex plane of one operand, with the other fixed
  parts       log2 of one operand's real part across and of its imaginary part up, with the other fixed`,
		Example: `  argand map -o schemes.png
  argand map -o smith.png --scheme smith --format f64 --view parts
  argand map -o plane.png --format e4m3 --view plane --fixed 3+1.25i --viewport -8,8,-8,8
  argand map -o flush.png --scheme cuda --against-arith ftz
  argand map --scheme smith --pixel 400,30`,
		Args: arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error { return flags.draw(cmd) },
	}
	flags.addFormat(cmd, "f32", "")
	flags.addSchemes(cmd, strings.Join(mappedByDefault, ","))
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	set := cmd.Flags()
	set.StringVarP(&flags.output, "output", "o", "", "the PNG `file` to write, or - for standard output")
	set.StringVar(&flags.view, "view", "magnitudes", "magnitudes, plane or parts")
	set.StringVar(&flags.scene.Vary, "vary", "", "in plane and parts, the `operand` that varies: divisor (default) or dividend")
	set.StringVar(&flags.scene.Fixed, "fixed", "", "in plane and parts, the other operand's `value`")
	set.StringVar(&flags.viewport, "viewport", "", "`LEFT,RIGHT,BOTTOM,TOP`: exponents, or in plane values (default the whole range, or ±2)")
	set.StringVar(&flags.size, "size", "512", "the pixels of each map: `N` or WxH")
	set.Uint64Var(&flags.scene.Seed, "seed", 0, "chooses each pixel's sample")
	set.StringVar(&flags.against, "against", "", "map where each scheme disagrees with this `scheme`")
	set.StringVar(&flags.againstArithmetic, "against-arith", "", "map where each scheme disagrees with itself, or with --against, under this `arithmetic`")
	set.StringVar(&flags.pixel, "pixel", "", "explain the division at `X,Y` from a map's top left, instead")
	set.BoolVar(&flags.normwise, "normwise", false, "call a result wrong beyond 4 roundoffs of normwise error, and not by the steps of its parts")
	set.BoolVar(&flags.dark, "dark", false, "draw on a dark ground")
	complete(cmd, "view", "magnitudes", "plane", "parts")
	complete(cmd, "vary", "divisor", "dividend")
	complete(cmd, "against", schemeNames()...)
	return cmd
}

func (f *mapFlags) draw(cmd *cobra.Command) error {
	if err := cmp.Or(f.readScene(), f.checkOutput(cmd), checkNotRead(cmd, f.output, f.schemeFiles)); err != nil {
		return err
	}
	l, closeLab, err := f.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()
	if len(f.schemes) == 0 {
		f.schemes = mappedByDefault
	}
	if f.pixel != "" {
		return f.explainPixel(cmd, l)
	}
	if plot.Pixels(f.scene, len(f.schemes)) > maxFigurePixels {
		return fmt.Errorf("%d maps of this size are too many for one figure, which may have 2^26 pixels; choose fewer, or a smaller --size", len(f.schemes))
	}
	panels, err := f.compute(cmd, l)
	if err != nil {
		return err
	}
	if f.output != "" {
		footer := fmt.Sprintf("Judged against the correctly rounded quotient. Computed by Argand on %s.", l.Device().Name)
		if err := f.writeFigure(cmd, plot.Figure{Panels: panels, Footer: footer, Dark: f.dark}); err != nil {
			return err
		}
	}
	return f.printShares(cmd, panels)
}

func (f *mapFlags) checkOutput(cmd *cobra.Command) error {
	switch extension := strings.ToLower(filepath.Ext(f.output)); {
	case f.pixel != "":
		return nil
	case f.output == "" && !f.json:
		return errors.New("map needs a file to draw in; add -o OUT.png")
	case f.output == "-" && (f.json || isTerminal(cmd.OutOrStdout())):
		return errors.New("with -o - the picture goes to standard output, so that must be a file or a pipe, without --json")
	case extension != "" && extension != ".png":
		return fmt.Errorf("map writes PNG, not %s; name the file %s.png", extension, strings.TrimSuffix(f.output, filepath.Ext(f.output)))
	}
	return nil
}

func (f *mapFlags) readScene() (err error) {
	if f.scene.Format, err = f.oneFormat(); err != nil {
		return err
	}
	f.scene.View, f.scene.Vary = scene.View(strings.ToLower(f.view)), strings.ToLower(f.scene.Vary)
	if f.scene.View == scene.Magnitudes && (f.scene.Vary != "" || f.scene.Fixed != "") {
		return errors.New("in the view magnitudes both operands vary; for --vary and --fixed, add --view plane or --view parts")
	}
	width, height, isPair := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(f.size), "x")
	if !isPair {
		height = width
	}
	if f.scene.Width, f.scene.Height, err = parsePair(width, height); err != nil || f.scene.Width == 0 || f.scene.Height == 0 {
		return fmt.Errorf("--size %s is not a size; write 512 or 800x600", literal.Quote(f.size))
	}
	if f.viewport != "" {
		if f.scene.Viewport, err = parseViewport(f.viewport); err != nil {
			return err
		}
	}
	_, err = f.scene.Layout()
	return err
}

func parsePair(first, second string) (x, y int, err error) {
	x, xErr := strconv.Atoi(strings.TrimSpace(first))
	y, yErr := strconv.Atoi(strings.TrimSpace(second))
	return x, y, errors.Join(xErr, yErr)
}

func parseViewport(text string) (scene.Viewport, error) {
	var edges []float64
	for field := range strings.SplitSeq(text, ",") {
		edge, err := literal.Real(fp.F64, field)
		if err != nil {
			return scene.Viewport{}, fmt.Errorf("--viewport: %w", err)
		}
		edges = append(edges, fp.F64.Float64(edge))
	}
	if len(edges) != 4 || edges[0] == edges[1] {
		return scene.Viewport{}, fmt.Errorf("--viewport %s is not LEFT,RIGHT,BOTTOM,TOP; write -20,20,-8,8", literal.Quote(text))
	}
	return scene.Viewport{Left: edges[0], Right: edges[1], Bottom: edges[2], Top: edges[3]}, nil
}

func (f *mapFlags) explainPixel(cmd *cobra.Command, l *lab.Lab) error {
	column, row, _ := strings.Cut(f.pixel, ",")
	x, y, err := parsePair(column, row)
	if err != nil {
		return fmt.Errorf("--pixel %s is not X,Y; write 400,30", literal.Quote(f.pixel))
	}
	z, err := f.scene.Pixel(x, y)
	if err != nil {
		return err
	}
	dividend, divisor := lab.ComplexOf(f.scene.Format, z[0], z[1]), lab.ComplexOf(f.scene.Format, z[2], z[3])
	explainer := explainFlags{sharedFlags: f.sharedFlags}
	return explainer.explain(cmd, l, lab.ExplainRequest{Format: f.scene.Format, Dividend: dividend.Hex, Divisor: divisor.Hex})
}

func (f *mapFlags) compute(cmd *cobra.Command, l *lab.Lab) ([]*lab.Map, error) {
	progress, finish := showProgress(cmd, "map")
	defer finish()
	var panels []*lab.Map
	for i, scheme := range f.schemes {
		request := lab.MapRequest{Scene: f.scene, Method: lab.Method{Scheme: scheme, Arithmetic: f.arith()}, Normwise: f.normwise}
		if f.against != "" || f.againstArithmetic != "" {
			request.Against = &lab.Method{Scheme: cmp.Or(f.against, scheme), Arithmetic: arithmeticNamed(cmp.Or(f.againstArithmetic, f.arithmetic))}
		}
		m, err := l.Map(cmd.Context(), request, func(done, total uint64) { progress(uint64(i)*total+done, uint64(len(f.schemes))*total) })
		if err != nil {
			return nil, err
		}
		panels = append(panels, m)
	}
	return panels, nil
}

func (f *mapFlags) writeFigure(cmd *cobra.Command, figure plot.Figure) error {
	picture, err := figure.Draw()
	if err != nil {
		return err
	}
	encode := func(w io.Writer) error { return png.Encode(w, picture) }
	if f.output == "-" {
		return encode(cmd.OutOrStdout())
	}
	return outfile.Write(f.output, encode)
}

func (f *mapFlags) printShares(cmd *cobra.Command, panels []*lab.Map) error {
	if f.output == "-" {
		return nil
	}
	header := []string{"map"}
	for _, entry := range panels[0].Legend {
		header = append(header, entry.Name)
	}
	rows := [][]string{header}
	for _, panel := range panels {
		row := []string{panel.Title}
		for _, entry := range panel.Legend {
			row = append(row, percent(entry.Share))
		}
		rows = append(rows, row)
	}
	if f.json {
		return printJSON(cmd, map[string]any{"version": lab.Version, "maps": panels})
	}
	var p page
	p.table("", "l"+strings.Repeat("r", len(header)-1), rows)
	return p.print(cmd)
}
