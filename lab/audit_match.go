package lab

import (
	"context"

	"github.com/argand/argand/core/fp"
)

// lookalikes holds the methods that have given the user's own bits on every row so far.
type lookalikes struct {
	format  fp.Format
	methods []method
	closest *Resemblance // on the opening rows; nil before them
}

// newLookalikes starts from every scheme, under each arithmetic whose bits are the same on all devices, and under the
// audit's own.
func (l *Lab) newLookalikes(f fp.Format, own Arithmetic) (*lookalikes, error) {
	tried := []Arithmetic{IEEE, FMA, FTZ, FTZFMA}
	if own == Hardware {
		tried = append(tried, Hardware)
	}
	all := &lookalikes{format: f}
	for _, arithmetic := range tried {
		methods, err := l.choose(f, nil, arithmetic)
		if err != nil {
			return nil, err
		}
		for _, m := range methods {
			if !m.IsQuotient() || arithmetic == IEEE {
				all.methods = append(all.methods, m)
			}
		}
	}
	return all, nil
}

// narrow drops the methods that differ from results. A few rows rule out most, so it tries the opening ones first.
func (k *lookalikes) narrow(ctx context.Context, onAdapter batchDivider, operands [4][]uint64, results [2][]uint64, pause func() error) error {
	const openingRows = 1000
	opening := k.closest == nil
	rows := len(results[0])
	if opening {
		rows = min(rows, openingRows)
	}
	head := [4][]uint64{operands[0][:rows], operands[1][:rows], operands[2][:rows], operands[3][:rows]}

	var kept []method
	for _, m := range k.methods {
		// The CPU has the same bits as a GPU, and need not compile some eighty shaders to give them.
		divide := New(nil).divideBatch
		if m.arithmetic == Hardware {
			divide = onAdapter
		}
		answer, err := divide(ctx, k.format, m.Candidate, head)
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
			k.closest = &Resemblance{Method{m.scheme.Name, m.arithmetic}, uint64(agreed), uint64(rows)}
		}
		if err := pause(); err != nil {
			return err
		}
	}
	k.methods = kept
	if rows == len(results[0]) {
		return nil
	}
	rest := [4][]uint64{operands[0][rows:], operands[1][rows:], operands[2][rows:], operands[3][rows:]}
	return k.narrow(ctx, onAdapter, rest, [2][]uint64{results[0][rows:], results[1][rows:]}, pause)
}

func (k *lookalikes) found() (same []Method, closest *Resemblance) {
	same = []Method{}
	for _, m := range k.methods {
		same = append(same, Method{m.scheme.Name, m.arithmetic})
	}
	if len(same) > 0 {
		return same, nil
	}
	return same, k.closest
}
