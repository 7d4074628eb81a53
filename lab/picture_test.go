package lab_test

import (
	"context"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/view/picture"
	"github.com/argand/argand/internal/view/scene"
	"github.com/argand/argand/lab"
)

// The page's pictures meet the same faulty devices as the lab's own studies.
func init() {
	lab.MovableJobs["picture"] = func(ctx context.Context, l *lab.Lab) (any, error) {
		request := picture.NewtonRequest{Window: scene.Window{Format: fp.F16, Width: 16, Height: 16}}
		request.Scheme = "naive"
		drawn, err := (&picture.Painter{Lab: l}).DrawNewton(ctx, request, nil)
		if err != nil {
			return nil, err
		}
		return drawn.Pixels, nil
	}
}
