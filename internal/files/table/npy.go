package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/argand/argand/core/fp"
)

// npySource reads a NumPy array.
type npySource struct {
	npyHeader
	input *input
	slots []slot
	done  int64  // rows
	row   []byte // as it would be stored by rows

	byRows    *bufio.Reader
	perColumn []*bufio.Reader // one for each slot, if the array is stored by columns
	turned    bool
}

var errTrailingData = errors.New("more follows the array, as when numpy.save is called twice on one file; join the arrays and save them once")

func openNPY(file *bufio.Reader, in *input, options Options) (source, layout, error) {
	header, err := readNPYHeader(file)
	if err != nil {
		return nil, layout{}, err
	}
	n := &npySource{npyHeader: header, input: in, byRows: file}
	if n.rows == 0 || n.columns == 0 {
		return nil, layout{}, fmt.Errorf("the array's shape is %s, so it holds no numbers", n.shape)
	}
	l, err := n.layOut(options)
	if err != nil && len(options.Columns) == 0 {
		// numpy.array([x, y]) has a row for each field. Read the other way, it is an array stored by columns.
		n.rows, n.columns, n.byColumns, n.turned = n.columns, n.rows, !n.byColumns, true
		if turned, turnedErr := n.layOut(options); turnedErr == nil {
			l, err = turned, nil
		}
	}
	if err != nil {
		return nil, layout{}, fmt.Errorf("the array's shape is %s: %w", n.shape, err)
	}
	n.slots, n.row = l.slots(), make([]byte, int(n.columns)*n.size)
	for _, s := range n.slots {
		if n.kind == 'c' && !s.whole {
			return nil, layout{}, errors.New("the array is complex, and real numbers are needed here")
		}
	}
	if in.whole != nil {
		err = n.checkSize(in.size - n.length)
	}
	if err == nil && n.byColumns {
		err = n.openColumns()
	}
	return n, l, err
}

func (n *npySource) layOut(options Options) (layout, error) {
	if n.columns > MaxColumns {
		return layout{}, fmt.Errorf("it has more than the limit of %d columns; %s", MaxColumns, needs(options.Fields))
	}
	columns := make([]column, n.columns)
	for i := range columns {
		columns[i] = column{index: i, holds: reals}
		if n.kind == 'c' {
			columns[i].holds = complexes
		}
	}
	return chooseLayout(columns, options)
}

func (n *npySource) dataSize() int64 { return n.rows * n.columns * int64(n.size) }

func (n *npySource) checkSize(size int64) error {
	switch {
	case size < n.dataSize():
		return n.cutShort()
	case size > n.dataSize():
		return errTrailingData
	}
	return nil
}

func (n *npySource) cutShort() error {
	return fmt.Errorf("the file is cut short: an array of shape %s has %d bytes of data", n.shape, n.dataSize())
}

func (n *npySource) openColumns() error {
	data, err := n.input.randomAccess(n.byRows, n.length, n.dataSize()+1)
	if err != nil {
		return err
	}
	length := n.rows * int64(n.size)
	for _, s := range n.slots {
		n.perColumn = append(n.perColumn, bufio.NewReaderSize(io.NewSectionReader(data, int64(s.index)*length, length), MaxLine))
	}
	return n.checkSize(data.Size())
}

func (n *npySource) format() (fp.Format, bool) { return n.element.format, n.element.format != 0 }

func (n *npySource) notes() []string {
	if n.turned {
		return []string{fmt.Sprintf("the array's shape is %s, so it was read transposed, as %s", n.shape, counted(uint64(n.rows), "row"))}
	}
	return nil
}

func (n *npySource) next(row []value) (uint64, error) {
	if n.done == n.rows {
		return 0, n.end()
	}
	if err := n.fill(); err != nil {
		return 0, orIfCutShort(err, n.cutShort())
	}
	for _, s := range n.slots {
		re, im := n.decode(n.cell(s))
		row[0], row = re, row[1:]
		if s.whole {
			row[0], row = im, row[1:]
		}
	}
	n.done++
	n.input.read = n.length + n.done*int64(len(n.row))
	return uint64(n.done), nil
}

func (n *npySource) cell(s slot) []byte { return n.row[s.index*n.size:][:n.size] }

func (n *npySource) fill() error {
	if !n.byColumns {
		_, err := io.ReadFull(n.byRows, n.row)
		return err
	}
	for i, s := range n.slots {
		if _, err := io.ReadFull(n.perColumn[i], n.cell(s)); err != nil {
			return err
		}
	}
	return nil
}

func (n *npySource) end() error {
	if n.byColumns {
		return io.EOF
	}
	if _, err := n.byRows.Peek(1); err != nil {
		return err
	}
	return errTrailingData
}
