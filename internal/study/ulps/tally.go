package ulps

// A witness is a sample's index, with the float results that it gave.
type witness struct {
	Error
	index uint64
	got   [2]uint64
}

// A tally is what some samples of one bin showed of one part.
type tally struct {
	judged, misrounded, undecided uint64
	// At the edge of a binade the most ulps need not be the most steps.
	worst, farthest witness
}

func (t *tally) add(w witness) {
	if t.judged == 0 || w.Ulps > t.worst.Ulps {
		t.worst = w
	}
	if t.judged == 0 || w.Steps > t.farthest.Steps {
		t.farthest = w
	}
	t.judged++
	t.misrounded += min(w.Steps, 1)
}

// merge gives a tie to the earlier sample, so the result does not depend on how the work was shared out.
func (t *tally) merge(u tally) {
	if t.undecided += u.undecided; u.judged == 0 {
		return
	}
	if t.judged == 0 || u.worst.Ulps > t.worst.Ulps || u.worst.Ulps == t.worst.Ulps && u.worst.index < t.worst.index {
		t.worst = u.worst
	}
	if t.judged == 0 || u.farthest.Steps > t.farthest.Steps || u.farthest.Steps == t.farthest.Steps && u.farthest.index < t.farthest.index {
		t.farthest = u.farthest
	}
	t.judged += u.judged
	t.misrounded += u.misrounded
}

// tallies are indexed by part, and then by the bins of Samples.
type tallies [][]tally

func (s *Samples) newTallies() tallies {
	all := make(tallies, len(s.Parts))
	for part := range all {
		all[part] = make([]tally, len(s.edges)-1)
	}
	return all
}
