package study

import "math"

// A Tally sums up what one scheme made of many samples. It does not depend on how they were split or ordered.
type Tally struct {
	Counters [Counters]uint64
	Worst    [Slots]Record
}

// A Record is the worst sample so far: the highest rank, and of those the lowest index. The rank 0 means none.
type Record struct {
	Rank  uint32
	Index uint64
}

// Offer keeps the sample if it is worse than the record.
func (r *Record) Offer(rank uint32, index uint64) {
	if rank > r.Rank || rank == r.Rank && index < r.Index {
		*r = Record{rank, index}
	}
}

// Add counts the sample with this index, as Mark judged it.
func (t *Tally) Add(marks [5]uint32, index uint64) {
	t.Counters[marks[classMark]]++
	t.Counters[marks[detailMark]]++
	t.Counters[marks[normwiseMark]]++
	if marks[stepsMark] > 0 {
		t.Worst[marks[classMark]].Offer(marks[stepsMark], index)
	}
	t.Worst[NormwiseSlot].Offer(marks[gradeMark], index)
}

// Merge adds the samples of another tally.
func (t *Tally) Merge(other *Tally) {
	for i, count := range other.Counters {
		t.Counters[i] += count
	}
	for slot, record := range other.Worst {
		t.Worst[slot].Offer(record.Rank, record.Index)
	}
}

// Roundoffs returns the normwise error that a grade stands for.
func Roundoffs(grade uint32) float64 {
	switch grade {
	case 0:
		return 0
	case Unbounded:
		return math.Inf(1)
	}
	const one = 1 << GradeFractionBits
	exponent := int(grade/one) - GradeBias
	// The square can be beyond a float64, so half of its exponent is applied after the root.
	return math.Ldexp(math.Sqrt(math.Ldexp(float64(one+grade%one)/one, exponent&1)), exponent>>1)
}

// Grade is the inverse of Roundoffs, but for the bits that a grade drops.
func Grade(roundoffs float64) uint32 {
	if !(roundoffs < 0x1p1020) {
		return Unbounded
	}
	fraction, exponent := math.Frexp(roundoffs)
	square, carried := math.Frexp(fraction * fraction)
	field := 2*exponent + carried - 1 + GradeBias
	if roundoffs == 0 || field <= 0 {
		return 0
	}
	return uint32(field-1)<<GradeFractionBits + uint32(math.Ldexp(square, GradeFractionBits+1))
}
