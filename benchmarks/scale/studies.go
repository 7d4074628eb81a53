//go:build unix

package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/files/outfile"
	"github.com/argand/argand/internal/files/table"
)

// A study is a command, with a size at which starting it is the lesser part of its time on two cores.
type study struct {
	name, unit string
	size       int
	arguments  func(folder string, size int) ([]string, error)
}

var studies = []study{
	{"survey", "samples", 10_000_000, func(_ string, samples int) ([]string, error) {
		return []string{"--format", "f32", "--scheme", "smith", "--samples", strconv.Itoa(samples)}, nil
	}},
	{"survey (exp(z)-1)/z", "samples", 200_000, func(_ string, samples int) ([]string, error) {
		return []string{"--format", "f64", "--dist", "gaussian", "--samples", strconv.Itoa(samples)}, nil
	}},
	{"census", "quadruples", 1 << 32 / 40, func(_ string, quadruples int) ([]string, error) {
		shards := 1 << 32 / quadruples
		return []string{"--format", "e4m3", "--scheme", "smith", "--shard", fmt.Sprintf("%d/%d", shards/2, shards)}, nil
	}},
	{"ulps", "arguments", 1_000_000, func(_ string, samples int) ([]string, error) {
		return []string{"exp", "--samples", strconv.Itoa(samples)}, nil
	}},
	{"audit", "rows", 200_000, withRows(4)},
	{"divide", "rows", 2_000_000, withRows(4)},
	{"eval", "rows", 2_000_000, withRows(2, "csqrt")},
	{"map", "pixels", 400_000, func(folder string, pixels int) ([]string, error) {
		return []string{"--size", strconv.Itoa(int(math.Sqrt(float64(pixels)))), "-o", filepath.Join(folder, "map.png")}, nil
	}},
}

// withRows returns arguments that end in a file of normally distributed f32 numbers.
func withRows(columns int, before ...string) func(string, int) ([]string, error) {
	return func(folder string, rows int) ([]string, error) {
		path := filepath.Join(folder, fmt.Sprintf("%dx%d.npy", rows, columns))
		_, err := os.Stat(path)
		if err != nil {
			err = outfile.Write(path, func(file io.Writer) error { return writeRows(file, path, rows, columns) })
		}
		return append(before[:len(before):len(before)], path), err
	}
}

// writeRows works in small batches, since a child's peak memory starts from its parent's.
func writeRows(file io.Writer, name string, rows, columns int) error {
	const batchRows = 1 << 12
	writer, err := table.NewWriter(file, table.Output{Name: name, Format: fp.F32, Header: make([]string, columns)})
	random, batch := rand.New(rand.NewPCG(1, 2)), make([][]uint64, columns)
	for ; err == nil && rows > 0; rows -= batchRows {
		for i := range batch {
			batch[i] = batch[i][:0]
			for range min(rows, batchRows) {
				batch[i] = append(batch[i], fp.F32.FromFloat64(random.NormFloat64()))
			}
		}
		err = writer.Write(batch...)
	}
	if err != nil {
		return err
	}
	return writer.Finish()
}
