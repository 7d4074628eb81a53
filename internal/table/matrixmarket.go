package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/argand/argand/internal/literal"
)

// matrixMarket gives the entries of a dense Matrix Market file, a column of the matrix after another.
type matrixMarket struct {
	lines         *lineReader
	symmetry      string
	parts         int // of an entry
	rows, columns int64
	done          int64
	// mirrored[j] holds, from the top, the entries above the diagonal of column j, which a symmetric file leaves out.
	mirrored [][]entry
}

type entry struct {
	number uint64
	cells  []string
}

// maxSymmetric is the most rows of a symmetric matrix, of which up to a quarter waits in memory.
const maxSymmetric = 2048

func isBanner(text string) bool { return strings.Contains(strings.ToLower(text), "%matrixmarket") }

func (t *textSource) openMatrixMarket(lines *lineReader, options Options) (opened, error) {
	banner := strings.Fields(strings.ToLower(lines.ahead[0].text))
	switch {
	case slices.Contains(banner, "coordinate"):
		return opened{}, errors.New("this matrix is sparse, and only dense ones are read; save its values with numpy.save(out, scipy.io.mmread(file).toarray())")
	case len(banner) < 5 || banner[1] != "matrix" || banner[2] != "array" || !slices.Contains([]string{"real", "double", "integer", "complex"}, banner[3]) ||
		!slices.Contains([]string{"general", "symmetric", "hermitian", "skew-symmetric"}, banner[4]):
		return opened{}, fmt.Errorf(`%s should be a banner such as "%%%%MatrixMarket matrix array complex general"`, literal.Quote(lines.ahead[0].text))
	}
	columns := []column{{holds: reals}}
	if banner[3] == "complex" {
		columns = []column{{name: "re", holds: reals}, {index: 1, name: "im", holds: reals}}
	}
	m := &matrixMarket{lines: lines, symmetry: banner[4], parts: len(columns)}
	if err := m.readSize(); err != nil {
		return opened{}, err
	}
	// The two parts of an entry are never two arguments, unless the user picks them so.
	if fields := required(options.Fields); len(options.Columns) == 0 && (len(fields) > 1 || m.parts > fields[0].scalars()) {
		return opened{}, fmt.Errorf("each row is one %s entry of the matrix, but %s", banner[3], needs(options.Fields))
	}
	l, err := chooseLayout(columns, options)
	t.records = m.next
	return opened{layout: l, shape: &Shape{Sides: []int64{m.rows, m.columns}, ByColumns: true}}, err
}

func (m *matrixMarket) readSize() error {
	size, err := m.nextLine()
	if err != nil {
		return orIfCutShort(err, errors.New("the file ends before the size of the matrix"))
	}
	if len(size.cells) == 2 {
		m.rows, _ = strconv.ParseInt(size.cells[0], 10, 64)
		m.columns, _ = strconv.ParseInt(size.cells[1], 10, 64)
	}
	switch {
	case m.rows < 1 || m.columns < 1 || m.rows > mostElements/m.columns:
		err = errors.New("this should be the size of the matrix: its rows and its columns, each from 1 up")
	case m.symmetry == "general":
		return nil
	case m.rows != m.columns:
		err = fmt.Errorf("a %s matrix must be square", m.symmetry)
	case m.rows > maxSymmetric:
		err = fmt.Errorf("a %s matrix may have %d rows; write this one in full, as scipy.io.mmwrite does with symmetry='general'", m.symmetry, maxSymmetric)
	default:
		m.mirrored = make([][]entry, m.rows)
		return nil
	}
	return place{row: size.number}.wrap(err)
}

func (m *matrixMarket) nextLine() (entry, error) {
	for {
		l, err := m.lines.next()
		if err != nil || !strings.HasPrefix(strings.TrimSpace(l.text), "%") {
			return entry{l.number, strings.Fields(l.text)}, err
		}
	}
}

func (m *matrixMarket) next() (uint64, []string, error) {
	i, j := m.done%m.rows, m.done/m.rows
	m.done++
	if m.mirrored != nil && j < m.columns {
		switch above := m.mirrored[j]; {
		case i < j:
			if i == j-1 {
				m.mirrored[j] = nil
			}
			return above[i].number, above[i].cells, nil
		case i == j && m.symmetry == "skew-symmetric":
			return m.lines.scanned, []string{"0", "0"}, nil
		}
	}
	e, err := m.nextLine()
	switch {
	case j >= m.columns && err == nil:
		return 0, nil, place{row: e.number}.wrap(fmt.Errorf("more follows the entries of a matrix of %d by %d", m.rows, m.columns))
	case j < m.columns && errors.Is(err, io.EOF):
		return 0, nil, fmt.Errorf("the file is cut short: it ends before entry (%d, %d) of a matrix of %d by %d", i+1, j+1, m.rows, m.columns)
	case err != nil:
		return 0, nil, err
	case len(e.cells) != m.parts:
		return 0, nil, place{row: e.number}.wrap(fmt.Errorf("this has %s, and an entry has %d", counted(len(e.cells), "number"), m.parts))
	case m.mirrored != nil && i > j:
		m.mirrored[i] = append(m.mirrored[i], m.mirror(e))
	}
	return e.number, e.cells, nil
}

func (m *matrixMarket) mirror(e entry) entry {
	e.cells = slices.Clone(e.cells)
	for part, cell := range e.cells {
		if m.symmetry != "skew-symmetric" && (m.symmetry != "hermitian" || part == 0) {
			continue
		}
		if unsigned, isNegative := strings.CutPrefix(cell, "-"); isNegative {
			e.cells[part] = unsigned
		} else {
			e.cells[part] = "-" + strings.TrimPrefix(cell, "+")
		}
	}
	return e
}
