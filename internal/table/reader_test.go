package table

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testenv"
)

// outcome is all that reading a file gave.
type outcome struct {
	values  [][]float64
	numbers []uint64
	notes   string
	typed   fp.Format
}

// readAll reads in batches of two rows, so that most files span several.
func readAll(file io.Reader, options Options, f fp.Format) (outcome, error) {
	if options.Fields == nil {
		options.Fields = Division()
	}
	options.Name = cmp.Or(options.Name, "in")
	r, err := Open(file, options)
	if err != nil {
		return outcome{}, err
	}
	defer r.Close()
	var got outcome
	got.typed, _ = r.Format()
	for {
		batch, err := r.Read(2, f)
		if errors.Is(err, io.EOF) {
			got.notes = strings.Join(append(r.Notes(), r.Losses(f).Notes()...), "\n")
			return got, nil
		}
		if err != nil {
			return got, err
		}
		got.numbers = append(got.numbers, batch.Rows...)
		for i := range batch.Rows {
			var row []float64
			for _, column := range batch.Values[0] {
				row = append(row, f.Float64(column[i]))
			}
			got.values = append(got.values, row)
		}
	}
}

func sameRows(x, y [][]float64) bool { return slices.EqualFunc(x, y, slices.Equal) }

// pipe hides every method but Read.
func pipe(data []byte) io.Reader { return iotest.OneByteReader(bytes.NewReader(data)) }

// TestRealWriters reads the files in the shared folder's data/samples, each the unedited output of a tool.
func TestRealWriters(t *testing.T) {
	want := [][]float64{{-5, 10, 3, 4}, {1.5, 0, 0, -0.5}, {0.25, -6.103515625e-05, -2, 2}}
	for name, typed := range map[string]fp.Format{
		"numpy-savetxt.txt": 0, "numpy-savetxt-comma.csv": 0, "python-csv.csv": 0, "pandas-to-csv.csv": 0, "go-println.txt": 0,
		"cpp-ostream.txt": 0, "gfortran-list.txt": 0, "octave-csvwrite.csv": 0, "r-write-csv.csv": 0,
		"numpy-complex64.npy": fp.F32, "numpy-complex128-big-fortran.npy": fp.F64, "numpy-float64.npy": fp.F64,
	} {
		data, err := os.ReadFile(filepath.Join(testenv.Shared(t, "data/samples"), name))
		if err != nil {
			t.Fatal(err)
		}
		for _, fields := range [][]Field{Division(), DivisionWithResult()} {
			for f, file := range map[fp.Format]io.Reader{fp.F32: bytes.NewReader(data), fp.F64: pipe(data)} {
				got, err := readAll(file, Options{Fields: fields}, f)
				if err != nil || !sameRows(got.values, want) || got.typed != typed || got.notes != "" {
					t.Errorf("%s in %v: got %+v (%v)", name, f, got, err)
				}
			}
		}
	}
}

func TestRowsAreNumberedAsLines(t *testing.T) {
	got, err := readAll(pipe([]byte("# run 7\r\na,b,c,d,note\r\n1,2,3,4,\"two\r\nlines\"\r\n\r\n1,2,3,4,\r1,2,3,4")), Options{}, fp.F64)
	if want := []uint64{3, 6, 7}; err != nil || !slices.Equal(got.numbers, want) {
		t.Errorf("got %v (%v), want %v", got.numbers, err, want)
	}
}

func TestLossesAreCounted(t *testing.T) {
	got, err := readAll(strings.NewReader("a,b,c,d\n1,0,inf,1\n1,1e39,1e-50,-1e300\n"), Options{}, fp.F32)
	want := "2 values overflowed in f32 and became inf, first in row 3, column b\n1 value vanished in f32 and became 0, first in row 3, column c"
	if err != nil || got.notes != want {
		t.Errorf("got %q (%v)", got.notes, err)
	}
}

func TestAFailedReadIsNoEndOfFile(t *testing.T) {
	failure := errors.New("the disk is gone")
	rows := strings.Repeat("1,2,3,4\n", 20000) + "1,2"
	for _, start := range []string{"", rows, string(npyFile("<f8", false, "(9, 4)", []float64{1, 2}))} {
		if _, err := readAll(io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure)), Options{}, fp.F64); !errors.Is(err, failure) {
			t.Errorf("after %d bytes: got %v", len(start), err)
		}
	}
}

// endless is a file without an end, which counts what is asked of it.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func TestFilesStream(t *testing.T) {
	file := &endless{text: "1,2,3,4\n"}
	r, err := Open(file, Options{Fields: Division()})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	const rows = 20000
	if batch, err := r.Read(rows, fp.F32); err != nil || len(batch.Rows) != rows || file.read > rows*len(file.text)+3*MaxLine {
		t.Errorf("%d rows took %d bytes (%v)", rows, file.read, err)
	}
}

func TestEndlessNonsenseIsRefusedEarly(t *testing.T) {
	for text, want := range map[string]string{"1,": "limit of 65536 bytes", "prose\n": "found no rows of numbers", "\x00\n": "not text"} {
		file := &endless{text: text}
		if _, err := readAll(file, Options{}, fp.F64); err == nil || !strings.Contains(err.Error(), want) || file.read > 4*MaxLine {
			t.Errorf("%q: got %v after %d bytes", text, err, file.read)
		}
	}
}

// FuzzOpen checks that any bytes give rows of the right width or an error that names the file, from a pipe as from a disk.
func FuzzOpen(f *testing.F) {
	for _, c := range readable {
		f.Add([]byte(c.text))
	}
	for _, c := range refused {
		if len(c.text) < 200 {
			f.Add([]byte(c.text))
		}
	}
	f.Add(npyFile("<f8", true, "(2, 4)", make([]float64, 8)))
	f.Add([]byte(network(3)))
	f.Add([]byte(npzFile(0, "x", npyFile("<c8", true, "(1, 2)", []complex64{1, 2}), "y", npyFile("<f4", false, "(1, 2)", []float32{1, 2}))))
	f.Add([]byte("%%MatrixMarket matrix array complex hermitian\n2 2\n1 0\n2 3\n4 0\n"))
	f.Add([]byte("BEGIN A\nfreq,mag,phase\nHz,dB,deg\n1,2,3\nEND\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkAnyBytes(t, data, DivisionWithResult(), 4, 6)
		checkAnyBytes(t, data, Arguments(true), 2)
	})
}

func checkAnyBytes(t *testing.T, data []byte, fields []Field, widths ...int) {
	got, err := readAll(bytes.NewReader(data), Options{Fields: fields}, fp.F32)
	piped, pipedErr := readAll(io.MultiReader(bytes.NewReader(data)), Options{Fields: fields}, fp.F32)
	switch {
	case (err == nil) != (pipedErr == nil), err == nil && !slices.Equal(got.numbers, piped.numbers):
		t.Fatalf("a disk gave %v (%v), and a pipe %v (%v)", got.numbers, err, piped.numbers, pipedErr)
	case err != nil && !strings.HasPrefix(err.Error(), "in"):
		t.Fatalf("the error does not name the file: %v", err)
	case err == nil && (len(got.values) == 0 || !slices.Contains(widths, len(got.values[0]))):
		t.Fatalf("got %v", got.values)
	}
}
