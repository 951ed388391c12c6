package graphs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nofil/internal/text"
)

// dimacs reads "p edge n m" and then "e x y" for each edge.
func (r *reader) dimacs() error {
	var g *Graph
	stated, given, start := 0, 0, 0
	end := func() error {
		// Some files give, and count, each edge in both directions.
		switch {
		case g == nil || r.Err() != nil:
			return r.Err()
		case stated != given && stated != g.Edges() && stated != 2*g.Edges():
			return r.Errorf(start, "this line counts %d edges, and %d follow", stated, given)
		}
		return r.emit(g, nil)
	}
	for row := range r.Rows() {
		var err error
		switch fields := strings.Fields(strings.ToLower(row.Text)); {
		case len(fields) == 4 && fields[0] == "p" && text.AllIntegers(fields[2:]):
			if err := end(); err != nil {
				return err
			}
			stated, _ = text.Integer(fields[3])
			n, _ := text.Integer(fields[2])
			g, err = countedFromOne(n)
			given, start = 0, row.Number
		case len(fields) == 0 || fields[0][0] == 'c' || len(fields[0]) == 1 && strings.ContainsAny(fields[0], "ndvxs") || g == nil && fields[0] != "e":
			// Comments, titles, and the lines for weights, geometry and solutions.
		case fields[0] == "a":
			err = errDirected
		case fields[0] != "e" || len(fields) < 3 || g == nil:
			err = fmt.Errorf(`%s is no edge "e x y" under a line "p edge n m"`, text.Quote(row.Text))
		default:
			given++
			err = connectFromOne(g, fields[1], fields[2])
		}
		if err != nil {
			return r.at(row.Number, err)
		}
	}
	return end()
}

func countedFromOne(n int) (*Graph, error) {
	if n > MaxVertices {
		return nil, ErrTooLarge
	}
	g := New(n)
	for x := range n {
		g.Labels = append(g.Labels, strconv.Itoa(x+1))
	}
	return g, nil
}

func connectFromOne(g *Graph, from, to string) error {
	x, xOK := text.Integer(from)
	y, yOK := text.Integer(to)
	switch {
	case !xOK || !yOK || min(x, y) < 1 || max(x, y) > g.vertices:
		return fmt.Errorf("the vertices run from 1 to %d, and this edge joins %s and %s", g.vertices, text.Quote(from), text.Quote(to))
	case x == y:
		return loopAt(from)
	}
	g.Connect(x-1, y-1)
	return nil
}

// square collects the rows of an adjacency matrix.
type square struct {
	builder
	rows int
}

// start declares the vertices, by their names or else by number.
func (m *square) start(n int, names []string) error {
	for x := range n {
		name := strconv.Itoa(x)
		if names != nil {
			name = names[x]
		}
		if y, err := m.vertex(name); err != nil || y != x {
			return cmp.Or(err, fmt.Errorf("two columns are called %s", text.Quote(name)))
		}
	}
	return nil
}

func (m *square) addRow(cells []string) error {
	names := m.names.List
	if len(cells) != len(names) {
		return fmt.Errorf("this row has %d entries, and the matrix has %d columns", len(cells), len(names))
	}
	for y, cell := range cells {
		switch n, ok := text.Integer(cell); {
		case !ok || n > 1:
			return fmt.Errorf("the entry %s is neither 0 nor 1, and only simple graphs are played", text.Quote(cell))
		case n == 1 && y == m.rows:
			return loopAt(names[y])
		case n == 1:
			m.arcs[m.rows].Add(y)
		}
	}
	m.rows++
	return nil
}

func (m *square) isFull() bool { return m.rows == len(m.arcs) }

// matrix reads square 0/1 matrices, with or without names along their edges.
func (r *reader) matrix() error {
	var m square
	var header []string
	labelled, start := false, 0
	for row := range r.Rows() {
		cells := matrixCells(row)
		var err error
		if m.isEmpty() {
			if len(cells) < 2 && row.Text != "0" || !allBits(cells[1:]) && (header == nil || !text.AllIntegers(cells[1:]) || len(header) == 1) && !isWeightedRow(cells) {
				header = cells
				continue
			}
			start = row.Number
			labelled, err = m.startUnder(header, cells)
		}
		if labelled && err == nil {
			if !strings.EqualFold(cells[0], m.names.List[m.rows]) && m.names.Find(cells[0]) != m.rows {
				err = fmt.Errorf("row %d is called %s, and its column %s", m.rows+1, text.Quote(cells[0]), text.Quote(m.names.List[m.rows]))
			}
			cells = cells[1:]
		}
		if err == nil {
			err = m.addRow(cells)
		}
		if err == nil && m.isFull() {
			if err := r.at(start, m.oneWay(true)); err != nil {
				return err
			}
			if err := r.emit(m.graph(), nil); err != nil {
				return err
			}
			m, header = square{}, nil
		}
		if err != nil {
			return r.at(row.Number, err)
		}
	}
	if !m.isEmpty() {
		return r.Errorf(start, "the matrix has %d columns and only %d rows", len(m.arcs), m.rows)
	}
	return r.Err()
}

// isWeightedRow tells the first row of a matrix with other entries from a header
// of numbers, which are all different.
func isWeightedRow(cells []string) bool {
	return text.AllIntegers(cells) && hasRepeats(cells)
}

// startUnder works out from the first row whether the row above it names the
// columns, and reports whether each row starts with its name.
func (m *square) startUnder(header, first []string) (labelled bool, _ error) {
	n := len(first)
	switch {
	case len(header) == n-1 && n > 2 && strings.EqualFold(header[0], first[0]):
		return true, m.start(n-1, header)
	case len(header) == n && n > 2 && strings.EqualFold(header[1], first[0]) && (!isBit(first[0]) || !text.AllIntegers(header[:1])):
		return true, m.start(n-1, header[1:])
	case !isBit(first[0]):
		return false, errors.New("this row starts with a name, but the row above does not name the columns alike, or an entry there is not 0 or 1")
	case len(header) == n && n > 1:
		return false, m.start(n, header)
	}
	return false, m.start(n, nil)
}

// adjacency reads a vertex and its neighbours a row, with a colon after the
// vertex (House of Graphs, showg) or without (networkx). A vertex that has a
// second row starts the next graph.
func (r *reader) adjacency() error {
	var b builder
	hadRow, start := map[string]bool{}, 0
	colons := slices.ContainsFunc(r.body(), func(row text.Row) bool { return strings.Contains(row.Text, ":") })
	end := func() error {
		if err := r.at(start, b.oneWay(false)); err != nil {
			return err
		}
		return r.finish(&b)
	}
	body := r.body()
	for row := range r.Rows() {
		label, rest, colon := strings.Cut(row.Text, ":")
		fields := append(text.Fields(label), text.Fields(rest)...)
		switch isTitle := row.AfterGap || b.isEmpty(); {
		case len(fields) == 0, !colons && len(body) > 0 && row.Number < body[0].Number:
			continue
		case colons && (!colon || len(text.Fields(label)) != 1) && isTitle && !text.AllIntegers(fields):
			continue
		case colons && (!colon || len(text.Fields(label)) != 1):
			return r.Errorf(row.Number, `%s is not "vertex: neighbours"`, text.Quote(row.Text))
		}
		if hadRow[fields[0]] {
			if len(hadRow) != len(b.arcs) {
				return r.Errorf(row.Number, "vertex %s has a second row, before every vertex has had its first", text.Quote(fields[0]))
			}
			if err := end(); err != nil {
				return err
			}
			b, hadRow = builder{}, map[string]bool{}
		}
		if b.isEmpty() {
			start = row.Number
		}
		hadRow[fields[0]] = true
		if err := b.star(fields[0], fields[1:]); err != nil {
			return r.at(row.Number, err)
		}
	}
	return end()
}
