package quick

// Slice64 sets dst[i] to x[i]/y[i]. The slices have one length, and dst is x, y or apart from them.
func Slice64(dst, x, y []complex64) { crew64.divide(dst, x, y, workersFor(len(dst))) }

// Slice128 is [Slice64] for complex128.
func Slice128(dst, x, y []complex128) { crew128.divide(dst, x, y, workersFor(len(dst))) }

var (
	crew64  = newCrew(vector64, portable64)
	crew128 = newCrew(vector128, portable128)
)

// lanes is how many quotients the vector code takes at once.
const lanes = 4

// A path is the code for one type.
type path[Z any] struct {
	// vector stops before the first block of lanes that is short or that it cannot decide, and returns how far it got.
	// It writes nothing past that, so operands that share dst's memory are still there.
	vector   func(dst, x, y []Z) int
	portable func(dst, x, y []Z)
}

func (p path[Z]) divide(dst, x, y []Z) {
	if !hasVectors {
		p.portable(dst, x, y)
		return
	}
	for start := 0; start < len(dst); {
		start += p.vector(dst[start:], x[start:], y[start:])
		end := min(start+lanes, len(dst))
		p.portable(dst[start:end], x[start:end], y[start:end])
		start = end
	}
}

func portable64(dst, x, y []complex64) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := range dst {
		dst[i] = complex(Quotient64(real(x[i]), imag(x[i]), real(y[i]), imag(y[i])))
	}
}

func portable128(dst, x, y []complex128) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := range dst {
		dst[i] = complex(Quotient128(real(x[i]), imag(x[i]), real(y[i]), imag(y[i])))
	}
}
