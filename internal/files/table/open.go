package table

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/argand/argand/internal/files/setting"
)

// A File is one of several that are read side by side.
type File struct {
	Name string
	io.Reader
}

// Open reads the start of a file and finds its columns. The file is io.Seeker and io.ReaderAt too, if it can be.
func Open(file io.Reader, options Options) (*Reader, error) {
	in := newInput(file)
	options.Name = cmp.Or(options.Name, "the file")
	o, err := open(in, options)
	return newReader(options.Name, []*input{in}, o, err)
}

// OpenFiles is [Open] for one file. Several are a .npy array for each field, in order, and their elements are the rows.
func OpenFiles(files []File, options Options) (*Reader, error) {
	if len(files) == 1 {
		options.Name = files[0].Name
		return Open(files[0].Reader, options)
	}
	var inputs []*input
	for _, file := range files {
		inputs = append(inputs, newInput(file.Reader))
	}
	o, err := openSeveral(files, inputs, options)
	return newReader("", inputs, o, err)
}

const (
	fromMATLAB = `export the arrays for NumPy, with python -c "import numpy, scipy.io; ` +
		`m = scipy.io.loadmat('FILE'); numpy.savez('out.npz', **{k: m[k] for k in m if k[0] != '_'})"` +
		`, or in MATLAB with writematrix([x(:) y(:)], 'out.csv')`
	fromHDF5 = `export a dataset for NumPy, with python -c "import h5py, numpy; numpy.save('out.npy', h5py.File('FILE')['NAME'][()])"`
)

// foreign lists the kinds of file that are not read, by how they start.
var foreign = []struct{ start, advice string }{
	{"MATLAB 7.3", "this is a MATLAB 7.3 file; export it in MATLAB, with load('FILE'); writematrix([x(:) y(:)], 'out.csv')"},
	{"MATLAB 5.0", "this is a MATLAB file; " + fromMATLAB},
	{"# Created by Octave", "this is a file of Octave's variables; export them in Octave, with load('FILE'); csvwrite('out.csv', [x(:) y(:)])"},
	{"\x89HDF\r\n\x1a\n", "this is an HDF5 file; " + fromHDF5},
	{"\x1f\x8b", "this file is compressed; unpack it first, as with gunzip"},
}

func open(in *input, options Options) (opened, error) {
	const longestStart = 20
	file := bufio.NewReaderSize(in, MaxLine)
	start, err := file.Peek(longestStart)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return opened{}, err
	case bytes.HasPrefix(start, []byte(npyMagic)):
		a, err := newArray(file, in, in.whole)
		if err != nil {
			return opened{}, err
		}
		return openNPY(a, options)
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return openNPZ(file, in, options)
	}
	advise := func(advice string) error {
		return errors.New(strings.ReplaceAll(advice, "FILE", options.Name))
	}
	for _, kind := range foreign {
		if bytes.HasPrefix(start, []byte(kind.start)) {
			return opened{}, advise(kind.advice)
		}
	}
	o, err := openText(file, options)
	// The oldest MATLAB files have no mark, and an HDF5 file may have its own further in.
	switch kind := extension(options.Name); {
	case !errors.Is(err, errNotText):
	case kind == ".mat":
		err = advise("this is a MATLAB file; " + fromMATLAB)
	case kind == ".h5" || kind == ".hdf5":
		err = advise("this is an HDF5 file; " + fromHDF5)
	}
	return o, err
}

func openSeveral(files []File, inputs []*input, options Options) (opened, error) {
	switch fields := options.Fields; {
	case len(options.Columns) > 0:
		return opened{}, errors.New("you can " + setting.Columns + " only in one file; several files are taken in their order")
	case len(files) < len(required(fields)) || len(files) > len(wanted(fields)):
		return opened{}, fmt.Errorf("there are %s for %s; give one file with all the columns, or a .npy array for each argument",
			counted(len(files), "file"), counted(len(required(fields)), "argument"))
	}
	if err := misplacedFile(files, options.Fields); err != nil {
		return opened{}, err
	}
	var l layout
	var arrays []*array
	pairLike := true
	for i, in := range inputs {
		a, err := newArray(bufio.NewReaderSize(in, MaxLine), in, in.whole)
		if err != nil {
			return opened{}, fmt.Errorf("%s: %w; several files must each be a .npy array", files[i].Name, err)
		}
		a.name, pairLike = files[i].Name, pairLike && a.mayHoldPairs(options.Fields[i])
		l, arrays = l.with(options.Fields[i], single(column{index: i, name: a.name, holds: a.holds()})), append(arrays, a)
	}
	if pairLike {
		return opened{}, fmt.Errorf("%s: %w", files[0].Name, arrays[0].doubtOfPairs())
	}
	return openElements(arrays, l, options)
}
