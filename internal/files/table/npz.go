package table

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
)

// openNPZ reads the arrays of an archive as named columns. A lone array is read as its .npy file would be.
func openNPZ(file io.Reader, in *input, options Options) (o opened, err error) {
	whole := in.whole
	if whole == nil {
		if whole, err = in.spooled(file, math.MaxInt64); err != nil {
			return opened{}, err
		}
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil && !errors.Is(err, zip.ErrFormat) {
		return opened{}, err
	}
	switch {
	case err != nil:
		return opened{}, errors.New("this is a zip archive that is cut short or damaged; save the table as CSV, or the arrays with numpy.savez")
	case len(archive.File) == 0 || slices.ContainsFunc(archive.File, func(f *zip.File) bool { return extension(f.Name) != ".npy" }):
		return opened{}, errors.New("this is a zip archive, as .xlsx and PyTorch's files are; save the table as CSV, or the arrays with numpy.savez")
	case len(archive.File) > MaxColumns:
		return opened{}, fmt.Errorf("the archive has more than the limit of %d arrays", MaxColumns)
	}

	var columns []column
	for i, member := range archive.File {
		// What holds no numbers is a label, and gives its error only if it is read.
		c := column{index: i, name: strings.TrimSuffix(member.Name, ".npy"), holds: labels}
		a, err := openMember(member, in)
		if err == nil {
			// A lone number, such as a sample rate, is no column.
			c.holds, c.hasNumbers, c.isIndex = a.holds(), true, isIndexName(c.name) || len(a.shape.Sides) == 0
		}
		isOneOfSeveral := variableNamed(options.Fields, c.name) >= 0 && len(required(options.Fields)) > 1
		if len(archive.File) == 1 && err == nil && !isOneOfSeveral && !slices.Contains(options.Columns, c.name) {
			return openNPY(a, options)
		}
		columns = append(columns, c)
	}
	l, err := chooseLayout(columns, options)
	if err != nil {
		return opened{}, err
	}
	var arrays []*array
	pairLike := true
	for _, s := range l.slots() {
		a, err := openMember(archive.File[s.index], in)
		if err != nil {
			return opened{}, err
		}
		arrays, pairLike = append(arrays, a), pairLike && s.whole && a.mayHoldPairs(s.field)
	}
	if pairLike {
		return opened{}, arrays[0].named(arrays[0].doubtOfPairs())
	}
	return openElements(arrays, l, options)
}

// openMember leaves the member open, which holds nothing but memory.
func openMember(member *zip.File, in *input) (*array, error) {
	name := "array " + column{name: strings.TrimSuffix(member.Name, ".npy")}.String()
	stream, err := member.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	a, err := newArray(bufio.NewReaderSize(stream, MaxLine), in, nil)
	a.name = name
	return a, a.named(err)
}
