package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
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
	dark, normwise, values              bool
	fixed, ranges                       []string
}

func newMap() *cobra.Command {
	var flags mapFlags
	cmd := &cobra.Command{
		Use:   "map [SUBJECT [NAME=VALUE...]] -o OUT.png",
		Short: "Draw error maps of the schemes, or the errors or values of a formula",
		Long: `Map draws where each scheme fails, or where two disagree. Each pixel is one division.

Views:
  magnitudes  log2 of the divisor across and of the dividend up, with random phases
  plane       the complex plane of one operand, with the other fixed
  parts       log2 of one operand's real part across and of its imaginary part up, with the other fixed
  whole       the whole plane of one operand, on logarithmic axes with both signs

` + subjectHelp + `
One complex variable varies, or any two, and the rest are fixed. If only one real variable is left,
the picture is a plot of the error against it.`,
		Example: `  argand map -o schemes.png
  argand map -o smith.png --scheme smith --format f64 --view parts
  argand map -o plane.png --format e4m3 --view plane --fixed 3+1.25i --viewport -8,8,-8,8
  argand map -o flush.png --scheme cuda --against-arith ftz
  argand map --scheme smith --pixel 400,30
  argand map 'log(1 + z)' --also 'log1p(z)' -o log.png
  argand map 'sqrt(z^2 - 1)' --values -o cuts.png
  argand map '(-b + sqrt(b^2 - 4*a*c))/(2*a)' --real a,b,c a=1 -o roots.png`,
		RunE: flags.draw,
	}
	flags.addFormat(cmd, "f32", "")
	flags.addSchemes(cmd, strings.Join(mappedByDefault, ","))
	flags.addSubject(cmd)
	flags.addDevice(cmd)
	flags.addJSON(cmd)
	set := cmd.Flags()
	set.StringVarP(&flags.output, "output", "o", "", "the PNG `file` to write, or - for standard output")
	set.StringVar(&flags.view, "view", "", "magnitudes, plane, parts or whole (default magnitudes; for a plane of SUBJECT whole, or with --values plane)")
	set.StringVar(&flags.scene.Vary, "vary", "", "the `operand` that varies: divisor (default) or dividend; or one or two of SUBJECT's variables, as x,y")
	set.StringArrayVar(&flags.fixed, "fixed", nil, "the other operand's `value`; or SUBJECT's other variables, as a=1,c=2")
	set.StringArrayVar(&flags.ranges, "range", nil, "the `LOW:HIGH` of SUBJECT's variables on linear axes, or each one's own: x=0:1,y=-3:3")
	set.BoolVar(&flags.values, "values", false, "colour SUBJECT's values by phase, and shade them by modulus")
	set.StringVar(&flags.viewport, "viewport", "", "`LEFT,RIGHT,BOTTOM,TOP`: exponents, or in plane values (default the whole range, or ±2)")
	set.StringVar(&flags.size, "size", "512", "the pixels of each map: `N` or WxH")
	set.Uint64Var(&flags.scene.Seed, "seed", 0, "chooses each pixel's sample")
	set.StringVar(&flags.against, "against", "", "map where each scheme disagrees with this `scheme`, or each candidate with this formula")
	set.StringVar(&flags.againstArithmetic, "against-arith", "", "map where each scheme disagrees with itself, or with --against, under this `arithmetic`")
	set.StringVar(&flags.pixel, "pixel", "", "explain the value at `X,Y` from a map's top left, instead")
	set.BoolVar(&flags.normwise, "normwise", false, "call a result wrong beyond 4 roundoffs of normwise error, and not by the steps of its parts")
	set.BoolVar(&flags.dark, "dark", false, "draw on a dark ground")
	complete(cmd, "view", "magnitudes", "plane", "parts", "whole")
	cmd.MarkFlagsMutuallyExclusive("range", "viewport")
	complete(cmd, "vary", "divisor", "dividend")
	complete(cmd, "against", schemeNames()...)
	return cmd
}

func (f *mapFlags) draw(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(f.readScene(args), f.checkOutput(cmd), checkNotRead(cmd, f.output, f.schemeFiles)); err != nil {
		return err
	}
	// This finds every fault of the scene, before a device is opened.
	_, err := f.request().Point(0, 0)
	if line, isLine := errors.AsType[*scene.OneVariableError](err); isLine {
		return f.plotErrors(cmd, line)
	} else if err != nil {
		return err
	}
	l, closeLab, err := f.openLab(cmd)
	if err != nil {
		return err
	}
	defer closeLab()
	if len(f.schemes) == 0 && f.subject.Text == "" {
		f.schemes = mappedByDefault
	}
	if f.pixel != "" {
		return f.explainPixel(cmd, l)
	}
	requests, err := f.requests(l)
	if err != nil {
		return err
	}
	if plot.Pixels(f.scene, len(requests)) > maxFigurePixels {
		return fmt.Errorf("%d maps of this size are too many for one figure, which may have 2^26 pixels; choose fewer, or a smaller --size", len(requests))
	}
	panels, err := computeMaps(cmd, l, requests)
	if err != nil {
		return err
	}
	if f.output != "" {
		figure := plot.Figure{Panels: panels, Footer: fmt.Sprintf("%s Computed by Argand on %s.", f.key(), l.Device().Name), Dark: f.dark}
		picture, err := figure.Draw()
		if err != nil {
			return err
		}
		if err := writePNG(cmd, f.output, picture); err != nil {
			return err
		}
	}
	return f.printShares(cmd, panels)
}

// key says what a figure's colours show.
func (f *mapFlags) key() string {
	switch {
	case f.values:
		return "The colour is the phase: light at 1, yellow at i, dark at −1 and blue at −i. Bands follow the modulus."
	case f.subject.Text != "":
		return "Judged against the true value."
	}
	return "Judged against the correctly rounded quotient."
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

func (f *mapFlags) readScene(args []string) (err error) {
	if f.scene.Format, err = f.oneFormat(); err != nil {
		return err
	}
	f.scene.View = scene.View(strings.ToLower(f.view))
	if len(args) > 0 {
		err = f.readSubject(args)
	} else {
		err = f.readOperands()
	}
	if err != nil {
		return err
	}
	width, height, isPair := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(f.size), "x")
	if !isPair {
		height = width
	}
	if f.scene.Width, f.scene.Height, err = parsePair(width, height); err != nil || f.scene.Width == 0 || f.scene.Height == 0 {
		return fmt.Errorf("--size %s is not a size; write 512 or 800x600", literal.Quote(f.size))
	}
	if f.viewport != "" {
		f.scene.Viewport, err = parseViewport(f.viewport)
	}
	return err
}

func (f *mapFlags) readOperands() error {
	f.scene.View, f.scene.Vary, f.scene.Fixed = cmp.Or(f.scene.View, scene.Magnitudes), strings.ToLower(f.scene.Vary), strings.Join(f.fixed, ",")
	if f.ranges != nil {
		return errors.New("--range goes with a function or a formula; for division, use --viewport")
	}
	if f.scene.View == scene.Magnitudes && (f.scene.Vary != "" || f.scene.Fixed != "") {
		return errors.New("in the view magnitudes both operands vary; for --vary and --fixed, add --view plane or --view parts")
	}
	return nil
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
	at, err := f.request().Point(x, y)
	if err != nil {
		return err
	}
	explainer := explainFlags{sharedFlags: f.sharedFlags}
	return explainer.explain(cmd, l, explainRequest(f.scene.Format, at))
}

// request returns what all the maps have in common.
func (f *mapFlags) request() lab.MapRequest {
	return lab.MapRequest{Subject: f.subject, Scene: f.scene, Method: lab.Method{Arithmetic: f.arith()}, Normwise: f.normwise, Values: f.values}
}

// requests returns a map for each scheme, of each of the subject's candidates.
func (f *mapFlags) requests(l *lab.Lab) (requests []lab.MapRequest, err error) {
	candidates, schemes := []string{""}, f.schemes
	if f.subject.Text != "" {
		if candidates, err = f.subject.Candidates(); len(schemes) == 0 {
			schemes = []string{""}
		}
	}
	for _, candidate := range candidates {
		for _, scheme := range schemes {
			request := f.request()
			if request.Candidate, request.Scheme = candidate, scheme; f.against != "" || f.againstArithmetic != "" {
				request.Against = &lab.Method{Scheme: cmp.Or(f.against, scheme), Arithmetic: arithmeticNamed(cmp.Or(f.againstArithmetic, f.arithmetic))}
				if _, err := l.Scheme(f.against); err != nil && f.subject.Text != "" {
					request.Rival, request.Against.Scheme = f.against, scheme
				}
			}
			requests = append(requests, request)
		}
	}
	return requests, err
}

func computeMaps(cmd *cobra.Command, l *lab.Lab, requests []lab.MapRequest) ([]*lab.Map, error) {
	progress, finish := showProgress(cmd, "map")
	defer finish()
	var panels []*lab.Map
	for i, request := range requests {
		m, err := l.Map(cmd.Context(), request, func(done, total uint64) { progress(uint64(i)*total+done, uint64(len(requests))*total) })
		if err != nil {
			return nil, err
		}
		panels = append(panels, m)
	}
	return panels, nil
}

// writePNG takes "-" for standard output.
func writePNG(cmd *cobra.Command, path string, picture image.Image) error {
	encode := func(w io.Writer) error { return png.Encode(w, picture) }
	if path == "-" {
		return encode(cmd.OutOrStdout())
	}
	return outfile.Write(path, encode)
}

func (f *mapFlags) printShares(cmd *cobra.Command, panels []*lab.Map) error {
	if f.output == "-" {
		return nil
	}
	header := []string{"map"}
	for _, entry := range panels[0].Legend {
		header = append(header, className(f.subject, lab.Class(entry.Name)))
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
