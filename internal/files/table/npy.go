package table

import (
	"bufio"
	"fmt"
	"io"
	"slices"
)

// npySource reads an array of two dimensions as a table.
type npySource struct {
	*array
	rows, columns  int64
	turned         bool
	bindings       []binding
	perColumn      []*bufio.Reader // one for each binding, if a row is not in one piece
	row, blockData []byte
	done           int64 // rows
}

// openNPY reads a lone array: element by element if it can be the only field, and otherwise as a table.
func openNPY(a *array, options Options) (opened, error) {
	sides, first := a.shape.Sides, options.Fields[0]
	isPairs := first.Complex && a.kind != 'c' && len(sides) == 2 && slices.Contains(sides, 2)
	switch onlyField := len(options.Fields) == 1 && len(options.Columns) == 0; {
	case onlyField && len(sides) > 2 && a.mayHoldPairs(first):
		return opened{}, a.doubtOfPairs()
	case onlyField && !isPairs:
		return openElements([]*array{a}, layout{}.with(first, single(column{holds: a.holds()})), options)
	case len(sides) > 2:
		return opened{}, fmt.Errorf("the array has %d dimensions; save each argument as an array of its own, or reshape this to a row for each case", len(sides))
	}
	sides = append(slices.Clone(sides), 1, 1)
	n := &npySource{array: a, rows: sides[0], columns: sides[1]}
	l, err := n.chooseDirection(options)
	if err != nil {
		return opened{}, fmt.Errorf("the array's shape is %v: %w", a.shape, err)
	}
	for _, s := range l.slots() {
		b, err := a.bind(s, options)
		if err != nil {
			return opened{}, err
		}
		n.bindings = append(n.bindings, b)
	}
	n.row = make([]byte, int(n.columns)*n.size)
	if n.shape.ByColumns != n.turned {
		err = n.openColumns()
	}
	return opened{source: n, layout: l, format: formatOf(n.bindings)}, err
}

// chooseDirection reads by rows or else, as for numpy.array([x, y]), transposed. A shape that any command reads by rows
// is never transposed for another.
func (n *npySource) chooseDirection(options Options) (layout, error) {
	l, err := n.layOut(options)
	withResult := options
	withResult.Fields = slices.Clone(options.Fields)
	withResult.Fields[len(options.Fields)-1].Ignored = false
	if _, otherErr := n.layOut(withResult); err == nil || otherErr == nil || len(options.Columns) > 0 {
		return l, err
	}
	n.rows, n.columns, n.turned = n.columns, n.rows, true
	if turned, turnedErr := n.layOut(options); turnedErr == nil {
		return turned, nil
	}
	return l, err
}

func (n *npySource) layOut(options Options) (layout, error) {
	if n.columns > MaxColumns {
		return layout{}, fmt.Errorf("it has more than the limit of %d columns; %s", MaxColumns, needs(options.Fields))
	}
	columns := make([]column, n.columns)
	for i := range columns {
		columns[i] = column{index: i, holds: n.holds(), hasNumbers: true}
	}
	return chooseLayout(columns, options)
}

func (n *npySource) openColumns() error {
	if err := n.allowRandomAccess(); err != nil {
		return err
	}
	length := n.rows * int64(n.size)
	for _, b := range n.bindings {
		n.perColumn = append(n.perColumn, bufio.NewReaderSize(io.NewSectionReader(n.whole, int64(b.index)*length, length), MaxLine))
	}
	return nil
}

func (n *npySource) notes() []string {
	if n.turned {
		return []string{fmt.Sprintf("the array's shape is %v, so it was read transposed, as %s", n.shape, counted(uint64(n.rows), "row"))}
	}
	return nil
}

func (n *npySource) next(row []value) (uint64, error) {
	if n.done == n.rows {
		return 0, n.end()
	}
	if err := n.readRow(); err != nil {
		return 0, orIfCutShort(err, n.cutShort())
	}
	for i := range n.bindings {
		row = n.bindings[i].fill(row, n.cell(i))
	}
	n.done++
	n.input.reached(n.done, n.rows)
	return uint64(n.done), nil
}

func (n *npySource) cell(binding int) []byte {
	return n.row[n.bindings[binding].index*n.size:][:n.size]
}

func (n *npySource) readRow() error {
	if n.perColumn == nil {
		_, err := io.ReadFull(n.data, n.row)
		return err
	}
	for i, column := range n.perColumn {
		if _, err := io.ReadFull(column, n.cell(i)); err != nil {
			return err
		}
	}
	return nil
}
