//argand:kernel

package study

import "github.com/argand/argand/internal/numeric/word"

// drawsPerSample is how many random words a sample may use before it meets the next sample's.
const drawsPerSample = 8

// weyl is 2^64 divided by the golden ratio, made odd.
const weyl = 0x9e3779b97f4a7c15

// Scramble is the output function of Steele, Lea and Flood's SplitMix64. It also turns a seed into a key, so that
// neighbouring seeds give unrelated samples.
func Scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// randomWords returns five random words for a sample. They depend on nothing but the key and the index.
func randomWords(key, index uint64) [5]uint64 {
	var words [5]uint64
	counter := key + index*drawsPerSample*weyl
	for i := range int32(5) {
		counter += weyl
		words[i] = Scramble(counter)
	}
	return words
}

// below maps a random word to an integer in [0, n), by its top bits. An n of 0 gives 0.
func below[W word.Word](random, n W) W {
	high, _ := word.MulWide(random, n)
	return high
}
