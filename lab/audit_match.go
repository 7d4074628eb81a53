package lab

import (
	"context"
	"slices"

	"github.com/argand/argand/internal/run"
	"github.com/argand/argand/internal/subject"
)

// lookalikes holds the methods that have given the user's own bits on every row so far.
type lookalikes struct {
	*contest
	methods []method
	closest *Resemblance // on the opening rows; nil before them
}

// newLookalikes starts from every scheme, or each of a subject's candidates, with and without flushing and fusing, and under
// the audit's own arithmetic.
func (l *Lab) newLookalikes(c *contest, request AuditRequest) (*lookalikes, error) {
	tried := []Arithmetic{IEEE, FMA, FTZ, FTZFMA}
	if own := request.Arithmetic.orDefault(); !slices.Contains(tried, own) {
		tried = append(tried, own)
	}
	if c.trial == nil {
		request.Schemes = nil
	}
	all := &lookalikes{contest: c}
	for _, arithmetic := range tried {
		methods, err := l.field(c, request.Schemes, arithmetic)
		if err != nil {
			return nil, err
		}
		for _, m := range methods {
			if arithmetic == IEEE || !m.IsQuotient() && m.way.Tier != subject.Fast {
				all.methods = append(all.methods, m)
			}
		}
	}
	return all, nil
}

// narrow drops the methods that differ from results. A few rows rule out most, so it tries the opening ones first.
func (k *lookalikes) narrow(ctx context.Context, onAdapter batchRunner, operands [][]uint64, results [2][]uint64, pause func() error) error {
	const openingRows = 1000
	opening := k.closest == nil
	rows := len(results[0])
	if opening {
		rows = min(rows, openingRows)
	}
	head := run.Cut(operands, 0, uint64(rows))

	var kept []method
	for _, m := range k.methods {
		// The CPU has the same bits as a GPU, and need not compile some eighty shaders to give them.
		compute := New(nil).runBatch
		if m.arithmetic == Hardware {
			compute = onAdapter
		}
		answer, err := compute(ctx, k.contest, m, head)
		if err != nil {
			return err
		}
		agreed := 0
		for i := range rows {
			if k.format.Same(answer[0][i], results[0][i]) && k.format.Same(answer[1][i], results[1][i]) {
				agreed++
			}
		}
		if agreed == rows {
			kept = append(kept, m)
		}
		if opening && (k.closest == nil || uint64(agreed) > k.closest.Agreed) {
			k.closest = &Resemblance{Method{m.name, m.arithmetic}, uint64(agreed), uint64(rows)}
		}
		if err := pause(); err != nil {
			return err
		}
	}
	k.methods = kept
	if rows == len(results[0]) {
		return nil
	}
	rest := run.Cut(operands, uint64(rows), uint64(len(results[0])-rows))
	return k.narrow(ctx, onAdapter, rest, [2][]uint64{results[0][rows:], results[1][rows:]}, pause)
}

func (k *lookalikes) found() (same []Method, closest *Resemblance) {
	same = []Method{}
	for _, m := range k.methods {
		same = append(same, Method{m.name, m.arithmetic})
	}
	if len(same) > 0 {
		return same, nil
	}
	return same, k.closest
}
