package bracket

// The proofs hold whether or not these round their products. Vector code is quicker if they do not, but on amd64 Go asks the
// processor before each math.FMA, which makes a quotient a tenth slower.

func plusProduct(z, x, y float64) float64 { return z + x*y }

func lessProduct(z, x, y float64) float64 { return z - x*y }
