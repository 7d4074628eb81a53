package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

const rangeExample = "-2:2 or x=0:1,y=-3:3"

// readSubject puts the subject's fixed values in the scene, and its ranges, which make a viewport of the plane.
func (f *mapFlags) readSubject(args []string) error {
	fixed, err := f.takeSubject(args, f.fixed...)
	if err != nil {
		return err
	}
	var assignments []string
	for _, name := range slices.Sorted(maps.Keys(fixed)) {
		assignments = append(assignments, name+"="+fixed[name])
	}
	f.scene.Fixed = strings.Join(assignments, ",")
	ranges, named, err := readRanges(f.ranges, rangeExample)
	if err != nil || f.ranges == nil {
		return err
	}
	if f.scene.View != "" && f.scene.View != scene.Plane {
		return fmt.Errorf("--range gives linear axes, so it goes with the view plane; in %s, use --viewport", f.scene.View)
	}
	if f.scene.View = scene.Plane; named != nil {
		if f.scene.Vary == "" {
			f.scene.Vary = strings.Join(slices.Sorted(maps.Keys(named)), ",")
		}
		varied := splitList(f.scene.Vary)
		for _, name := range varied {
			if bounds, has := named[name]; has {
				ranges = append(ranges, bounds)
			}
		}
		if len(ranges) != len(varied) || len(named) != len(varied) {
			return fmt.Errorf("--range must name just the variables that vary, %s", f.scene.Vary)
		}
	}
	if len(ranges) == 0 || len(ranges) > 2 {
		return errors.New("--range: a map has two axes; give one range for both, or one for each")
	}
	if _, err := f.request().Point(0, 0); errors.As(err, new(*scene.OneVariableError)) {
		return nil // a plot's range may be open
	}
	across, up := ranges[0], ranges[len(ranges)-1]
	f.viewport = strings.Join([]string{across.Low, across.High, up.Low, up.High}, ",")
	return nil
}

// plotErrors stands in for a map where only one real variable varies.
func (f *mapFlags) plotErrors(cmd *cobra.Command, line *scene.OneVariableError) error {
	if f.values || f.pixel != "" || f.normwise || f.against+f.againstArithmetic != "" || cmd.Flags().Changed("viewport") {
		return fmt.Errorf("only the real variable %s varies, so there is no plane for --values, --pixel, --normwise, --against or --viewport; "+
			"the plot of its error takes --range", line.Name)
	}
	for _, flag := range []string{"size", "view", "dark"} {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("only the real variable %s varies, so the picture is a plot of its error, which takes no --%s", line.Name, flag)
		}
	}
	plot := ulpsFlags{sharedFlags: f.sharedFlags, ranges: f.ranges, output: f.output, request: lab.UlpsRequest{Seed: f.scene.Seed, Fixed: line.Fixed}}
	return plot.measure(cmd, []string{f.subject.Text})
}
