package probe

import (
	"cmp"
	"context"

	"github.com/argand/argand/gpu"
	"github.com/argand/argand/internal/plan/trust"
)

// A Card is all that was found of an adapter.
type Card struct {
	Verdict  trust.Verdict
	Findings []Finding
	Builtins []Builtin
}

// Examine runs every experiment on a device, and calls progress after each.
func Examine(ctx context.Context, device gpu.Device, progress func(done, total uint64)) (card Card, err error) {
	experiments, requirements := experiments(), requirements()
	report := func() error {
		if progress != nil {
			progress(uint64(len(card.Findings)+len(card.Builtins)), uint64(len(experiments)+len(requirements)))
		}
		return ctx.Err()
	}
	if card.Verdict, err = gpu.Guarded(device).Verdict(ctx); err != nil {
		return Card{}, err
	}
	for _, experiment := range experiments {
		finding, err := experiment.find(ctx, device)
		card.Findings = append(card.Findings, finding)
		if err := cmp.Or(err, report()); err != nil {
			return Card{}, err
		}
	}
	for _, requirement := range requirements {
		builtin, err := requirement.try(ctx, device)
		card.Builtins = append(card.Builtins, builtin)
		if err := cmp.Or(err, report()); err != nil {
			return Card{}, err
		}
	}
	return card, nil
}
