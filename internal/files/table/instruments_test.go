package table

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/argand/argand/core/fp"
	"github.com/argand/argand/internal/testing/testenv"
)

// A fileCase is a file of one complex number a row, unless its options say otherwise. It gives want, or is refused.
type fileCase struct {
	why, name, text, columns string
	fields                   []Field
	want                     [][]float64
	refusal                  string
}

func checkFiles(t *testing.T, cases []fileCase) {
	t.Helper()
	for _, c := range cases {
		options := Options{Name: c.name, Fields: c.fields, Columns: strings.Fields(c.columns)}
		if c.fields == nil {
			options.Fields = Arguments(true)
		}
		got, err := readAll(pipe([]byte(c.text)), options, fp.F64)
		if c.refusal == "" && (err != nil || !sameRows(got.values, c.want)) || c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s: got %v (%v), want %v%s", c.why, got.values, err, c.want, c.refusal)
		}
	}
}

func one(scalars ...float64) [][]float64 { return [][]float64{scalars} }

// network writes a Touchstone file of two frequencies, in which the parameter ij is ij − i·frequency. A line has up to
// four pairs, and each row of the matrix starts a line.
func network(ports int) string {
	var text strings.Builder
	text.WriteString("! made up\n# MHz S RI R 50\n" + strings.Repeat("! Port Impedance 50 0\n", 40))
	for frequency := 1; frequency <= 2; frequency++ {
		fmt.Fprint(&text, frequency)
		for i := 1; i <= ports; i++ {
			for j := 1; j <= ports; j++ {
				if fmt.Fprintf(&text, " %d%d -%d", i, j, frequency); j%4 == 0 || j == ports {
					text.WriteString(" ! a row\n")
				}
			}
		}
	}
	return text.String()
}

func TestTouchstone(t *testing.T) {
	const twoPorts = "# Hz S RI R 50\n5 11 1 21 2 12 3 22 4\n"
	checkFiles(t, []fileCase{
		{why: "MA", text: "# GHz S MA R 50\n1 0.5 90\n2 0.25 180\n", want: [][]float64{{0, 0.5}, {-0.25, 0}}},
		{why: "MA by number", text: "# GHz S MA R 50\n1 0.5 90\n", columns: "2 3", want: one(0, 0.5)},
		{why: "DB, in any order and case", text: "#r 75 db khz\n1 -20 -90\n", want: one(0, -0.1)},
		{why: "MA is the default", name: "a.S1P", text: "#\n1 2 90\n", want: one(0, 2)},
		{why: "another parameter", text: "# MHz Z RI R 1\n1 3 4\n", columns: "z11", want: one(3, 4)},
		{why: "decimal commas", text: "# MHz S RI R 50,0\n1,5 0,5 1,250\n", want: one(0.5, 1.25)},
		{why: "two ports go by columns", text: twoPorts, columns: "S21 S12", fields: Division(), want: one(21, 2, 12, 3)},
		{why: "two ports, wrapped", text: "# Hz S RI R 50\n5 11 1 21 2\n12 3 22 4\n6 11 1 21 2\n0 0 22 4\n", columns: "S12", want: [][]float64{{12, 3}, {0, 0}}},
		{why: "noise", name: "a.s2p", text: twoPorts + "! noise\n5 0.7 0.6 69 0.3\n9 2.7 0.4 -33 0.4\n", columns: "S22", want: one(22, 4)},
		{why: "three ports go by rows", name: "a.s3p", text: network(3), columns: "S12", want: [][]float64{{12, -1}, {12, -2}}},
		{why: "four, without a name", text: network(4), columns: "S43", want: [][]float64{{43, -1}, {43, -2}}},
		{why: "five", text: network(5), columns: "S25", want: [][]float64{{25, -1}, {25, -2}}},
		{why: "a header that is no option line", text: "# Hz dB\n1 2\n", fields: Arguments(false, false), want: one(1, 2)},

		{why: "which parameter", text: twoPorts, refusal: "4 complex parameters"},
		{why: "the frequency is no operand", text: "# GHz S RI R 50\n1 3 4\n", fields: Division(), refusal: "1 complex parameter"},
		{why: "the wrong extension", name: "a.s1p", text: twoPorts, refusal: "row 2: this frequency has 8 numbers, and one of 1 port has 2"},
		{why: "cut short", name: "a.s3p", text: strings.TrimSuffix(network(3), " 31 -2 32 -2 33 -2 ! a row\n"), columns: "S11", refusal: "has 12 numbers"},
		{why: "a row after the noise", text: twoPorts + "5 1 1 1 1\n6 11 1 21 2 12 3 22 4\n", columns: "S11", refusal: "noise parameters began in row 3"},
		{why: "joined files", text: "# GHz S RI R 50\n1 3 4\n# GHz S MA R 50\n1 3 4\n", refusal: "row 3: this option line"},
		{why: "no option line", name: "a.s1p", text: "1 0.5 90\n", refusal: "should be Touchstone's option line"},
		{why: "no rows", text: "# GHz S RI R 50\n", refusal: "no rows"},
		{why: "version 2", text: "[Version] 2.0\n# GHz S RI R 50\n", refusal: "Touchstone 2"},
	})
}

func TestMatrixMarket(t *testing.T) {
	const banner = "%%MatrixMarket matrix array "
	checkFiles(t, []fileCase{
		{why: "complex", text: banner + "complex general\n" + strings.Repeat("% a\n", 30) + "1 2\n1 -2\n3 4\n", want: [][]float64{{1, -2}, {3, 4}}},
		{why: "real", text: banner + "real general\n2 1\n5\n6\n", fields: Arguments(false), want: [][]float64{{5}, {6}}},
		{
			why: "symmetric", text: banner + "integer symmetric\n3 3\n11\n21\n31\n22\n32\n33\n", fields: Arguments(false),
			want: [][]float64{{11}, {21}, {31}, {21}, {22}, {32}, {31}, {32}, {33}},
		},
		{why: "Hermitian", text: banner + "complex hermitian\n2 2\n1 0\n2 -3\n4 0\n", want: [][]float64{{1, 0}, {2, -3}, {2, 3}, {4, 0}}},
		{why: "skew", text: banner + "complex skew-symmetric\n2 2\n+2 -3\n", want: [][]float64{{0, 0}, {2, -3}, {-2, 3}, {0, 0}}},

		{why: "sparse", text: "%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 5\n", refusal: "sparse"},
		{why: "short", text: banner + "complex general\n2 1\n1 2\n", refusal: "ends before entry (2, 1)"},
		{why: "long", text: banner + "complex general\n1 1\n1 2\n3 4\n", refusal: "row 4: more follows"},
		{why: "half an entry", text: banner + "complex general\n1 1\n1\n", refusal: "row 3: this has 1 number"},
		{why: "no size", text: banner + "real general\n0.5\n", refusal: "row 2: this should be the size"},
		{why: "too large to mirror", text: banner + "real symmetric\n99999 99999\n", refusal: "may have 2048 rows"},
		{why: "parts are no operands", text: banner + "complex general\n1 1\n1 2\n", fields: Arguments(false, false), refusal: "one complex entry"},
		{why: "no banner", name: "a.mtx", text: "1 1\n1 2\n", refusal: "should be a banner"},
	})
}

func TestAnAnalysersCSV(t *testing.T) {
	const block = "!CSV A.01.01\nBEGIN CH1_DATA\nFreq(Hz),\"B,1\"(REAL),\"B,1\"(IMAG),S21(DB),S21(DEG)\n1e9,1,2,20,90\n"
	checkFiles(t, []fileCase{
		{why: "by order", text: block + "END\n\n! done\n", fields: Division(), want: one(1, 2, 0, 10)},
		{why: "by stem", text: block + "END\n", columns: "S21", want: one(0, 10)},
		{why: "two blocks", text: block + "END\n" + block, columns: "S21", refusal: "row 7: \"BEGIN CH1_DATA\" follows the END in row 5"},
		{why: "no END", text: block, columns: "S21", refusal: "may be cut short"},
	})
}

func TestMagnitudesAndAngles(t *testing.T) {
	checkFiles(t, []fileCase{
		{why: "radians are usual", text: "abs,arg\n2,0\n", want: one(2, 0)},
		{why: "the angle first", text: "Phase (°),Magnitude (V)\n-90,2\n", want: one(0, -2)},
		{why: "a row of units", text: "freq,mag,phase\nHz,dB,deg\n5,40,180\n", want: one(-100, 0)},
		{why: "units in brackets", text: "freq,mag,phase\n[Hz],[dB],[deg]\n5,40,180\n", want: one(-100, 0)},
		{why: "an analyser's word for decibels", text: "Log Mag,Phase [deg]\n40,180\n", want: one(-100, 0)},
		{why: "a gain", text: "gain_db,phase_deg\n40,180\n", want: one(-100, 0)},
		{why: "a logarithm", text: "log_abs,arg\n1,0.5\n", refusal: "a logarithm or a square"},
		{why: "a natural one", text: "ln_abs,arg\n1,0.5\n", refusal: "a logarithm or a square"},
		{why: "a square", text: "abs2,arg\n1,0.5\n", refusal: "a logarithm or a square"},
		{why: "one in words", text: "mag_squared,phase_rad\n1,0.5\n", refusal: "a logarithm or a square"},
		{why: "two quantities", text: "S11_mag,S21_deg\n2,90\n", refusal: "different things"},
		{why: "half turns", text: "mag,phase [pi rad]\n1,0.5\n", refusal: "neither degrees nor radians"},
		{why: "units for numbered columns", text: "9,20,90\n", columns: "2[dB] 3[deg]", want: one(0, 10)},
		{why: "capitals part the words", text: "MagX,PhaseDeg\n3,450\n", want: one(0, 3)},
		{why: "in a comment", text: "# freq mag deg\n5 3 90\n", want: one(0, 3)},
		{why: "stems", text: "y_mag,y_deg,x_mag,x_deg\n1,90,2,0\n", fields: Division(), want: one(2, 0, 0, 1)},
		{why: "the user gives the unit", text: "mag,phase\n2,90\n", columns: "mag phase[deg]", want: one(0, 2)},
		{why: "without a header too", text: "20 90\n", columns: "1[dB] 2[deg]", want: one(0, 10)},
		{why: "beside the parts", text: "abs,phase,re,im\n5,53,3,4\n", want: one(3, 4)},
		{why: "infinite, on an axis", text: "mag,deg\ninf,90\n", want: one(0, math.Inf(1))},
		{why: "a real function takes them as they are", text: "mag,deg\n2,90\n", fields: Arguments(false, false), want: one(2, 90)},

		{why: "no unit", text: "mag,phase\n2,1\n", refusal: "in degrees or in radians"},
		{why: "no unit, though picked", text: "mag,phase\n2,1\n", columns: "1 2", refusal: "in degrees or in radians"},
		{why: "an unknown unit", text: "r,theta [mrad]\n2,1\n", refusal: "in degrees or in radians"},
		{why: "not radians after all", text: "r,theta\n2,1\n2,90\n", refusal: "row 3, column theta: 90 is more than a full turn"},
		{why: "decibels unsaid", text: "mag,deg\n-3,90\n", refusal: "cannot be negative"},
		{why: "a power", text: "level [dBm],deg\n-3,90\n", refusal: "is a power"},
		{why: "halves of two kinds", text: "re,phase\n1,2\n", refusal: "not named as the two parts"},
		{why: "half a sweep", text: "freq,S11 (dB)\n1,2\n", refusal: "the other is missing"},
	})
	// cos 60° and sin(π/6) are a half.
	for text, part := range map[string]int{"mag,deg\n4,60\n": 0, "mag,rad\n4,0.52359877559829887\n": 1} {
		if got, err := readAll(strings.NewReader(text), Options{Fields: Arguments(true)}, fp.F32); err != nil || got.values[0][part] != 2 {
			t.Errorf("%q: got %v (%v)", text, got.values, err)
		}
	}
}

// TestRealInstruments reads the files in the shared folder's data/instruments.
func TestRealInstruments(t *testing.T) {
	for name, c := range map[string]struct {
		columns []string
		rows    int
		last    []float64
	}{
		"ntwk1.s2p":        {[]string{"S22"}, 91, []float64{-0.667177736, -0.0670406733}},
		"pna_csv_reim.csv": {[]string{"R1,1"}, 2, []float64{7, 8}},
		"complex.mtx":      {nil, 9, []float64{0.498, 0.89}},
	} {
		data, err := os.ReadFile(testenv.Shared(t, "data/instruments/"+name))
		if err != nil {
			t.Fatal(err)
		}
		got, err := readAll(pipe(data), Options{Fields: Arguments(true), Columns: c.columns}, fp.F64)
		if err != nil || len(got.values) != c.rows || !sameRows(got.values[c.rows-1:], one(c.last...)) {
			t.Errorf("%s: got %d rows (%v)", name, len(got.values), err)
		}
	}
}

func TestForeignFilesGetTheLineThatExportsThem(t *testing.T) {
	checkFiles(t, []fileCase{
		{why: "MATLAB 5", name: "run.mat", text: "MATLAB 5.0 MAT-file, Platform: posix\x00", refusal: "scipy.io.loadmat('run.mat')"},
		{why: "MATLAB 4", name: "run.mat", text: "\x00\x00\x00\x00\x01", refusal: "scipy.io.loadmat('run.mat')"},
		{why: "MATLAB 7.3", text: "MATLAB 7.3 MAT-file", refusal: "writematrix"},
		{why: "Octave", text: "# Created by Octave 9\n# name: x\n1\n# name: y\n2\n", refusal: "csvwrite"},
		{why: "HDF5", name: "run.h5", text: "\x89HDF\r\n\x1a\n\x00", refusal: "h5py.File('run.h5')"},
		{why: "save -ascii is plain text", name: "run.mat", text: "3 4\n", want: one(3, 4)},
	})
}
