package sts

import (
	"slices"
	"strconv"
	"strings"

	"nofil/internal/text"
)

// isHeading reports whether a row is prose above a table of single characters.
func (r *reader) isHeading(row text.Row) bool {
	fields := text.Fields(row.Text)
	return !text.AllIntegers(fields) && (len(fields) > 1 && len(strings.Join(fields, "")) > len(fields) || strings.Contains(row.Text, " ") && len(fields) == 1 || len(row.Text) < 7 && !r.named)
}

// letters reads a system a line, three letters a block.
func (r *reader) letters() error {
	first := true
	for row := range r.Rows() {
		if first && !r.named && !isLetterSystem(row) {
			continue
		}
		first = false
		letters := cells(row)
		if len(letters)%3 != 0 {
			return r.Errorf(row.Number, "its %d letters do not make blocks of three", len(letters))
		}
		for block := range slices.Chunk(letters, 3) {
			if err := r.add(row.Number, block); err != nil {
				return err
			}
		}
		if err := r.finish(); err != nil {
			return err
		}
	}
	return nil
}

// columns reads three rows a system, a column a block.
func (r *reader) columns() error {
	var rows [][]string
	line := 0
	for row := range r.Rows() {
		if len(rows) == 0 {
			if line = row.Number; r.isHeading(row) {
				continue
			}
		}
		if rows = append(rows, cells(row)); len(rows) == 3 {
			if err := r.addColumns(line, rows); err != nil {
				return err
			}
			rows = nil
		}
	}
	if len(rows) > 0 {
		return r.Errorf(line, "a system needs three rows, and only %d are left", len(rows))
	}
	return nil
}

func (r *reader) addColumns(line int, rows [][]string) error {
	if len(rows[1]) != len(rows[0]) || len(rows[2]) != len(rows[0]) {
		return r.Errorf(line, "the three rows of a system have %d, %d and %d columns", len(rows[0]), len(rows[1]), len(rows[2]))
	}
	for i := range rows[0] {
		if err := r.add(line, []string{rows[0][i], rows[1][i], rows[2][i]}); err != nil {
			return err
		}
	}
	return r.finish()
}

// matrix is an incidence matrix as the columns that each row holds.
type matrix struct {
	rows          [][]int
	columns, line int
}

func (m matrix) transposed() matrix {
	t := matrix{make([][]int, m.columns), len(m.rows), m.line}
	for x, row := range m.rows {
		for _, column := range row {
			t.rows[column] = append(t.rows[column], x)
		}
	}
	return t
}

// isNearlyLinear takes the rows for blocks.
func (m matrix) isNearlyLinear() bool {
	return m.columns >= 7 && m.columns <= MaxPoints && 5*len(m.rows) >= 4*m.columns && nearlyLinear(m.columns, m.rows)
}

// isLinearSpace takes the rows for blocks.
func (m matrix) isLinearSpace() bool {
	if m.columns > MaxPoints || len(m.rows) < m.columns {
		return false
	}
	covered, doubled := pairCounts(m.columns, m.rows)
	return doubled == 0 && covered == m.columns*(m.columns-1)/2
}

// incidence reads 0/1 matrices, with or without a line "v b" above them.
func (r *reader) incidence() error {
	var m matrix
	points, blocks, ones := 0, 0, 0
	for row := range r.Rows() {
		bits := cells(row)
		fields := text.Fields(row.Text)
		// A gap is an empty row unless what stands before it is a whole design.
		if len(m.rows) > 0 && (!isBits(bits) || row.AfterGap && points == 0 && (r.named || len(m.rows) >= 7 && (m.isLinearSpace() || m.transposed().isLinearSpace()))) {
			if err := r.addMatrix(m, points, blocks); err != nil {
				return err
			}
			m, ones = matrix{}, 0
		}
		if !isBits(bits) {
			if len(fields) == 2 && text.AllIntegers(fields) {
				points, _ = text.Integer(fields[0])
				blocks, _ = text.Integer(fields[1])
			} else if !r.isHeading(row) {
				return r.Errorf(row.Number, "%s is no row of an incidence matrix", text.Quote(row.Text))
			}
			continue
		}
		if len(m.rows) == 0 {
			m.columns, m.line = len(bits), row.Number
		}
		if len(bits) != m.columns {
			return r.Errorf(row.Number, "this row has %d entries, and the first has %d", len(bits), m.columns)
		}
		var set []int
		for column, bit := range bits {
			if n, _ := text.Integer(bit); n == 1 {
				set = append(set, column)
			}
		}
		if ones += 1 + len(set); ones > 4*MaxBlocks {
			return r.Errorf(row.Number, "the design is above the limit of %d blocks", MaxBlocks)
		}
		if m.rows = append(m.rows, set); len(m.rows)*m.columns == points*blocks {
			if err := r.addMatrix(m, points, blocks); err != nil {
				return err
			}
			m, ones = matrix{}, 0
		}
	}
	if len(m.rows) == 0 {
		return nil
	}
	return r.addMatrix(m, points, blocks)
}

// addMatrix works out whether rows are points or blocks.
func (r *reader) addMatrix(m matrix, points, blocks int) error {
	switch t := m.transposed(); {
	case points != 0 && len(m.rows) == points && m.columns == blocks, points == 0 && (r.named || t.isNearlyLinear()):
		m = t
	case points != 0 && (len(m.rows) != blocks || m.columns != points):
		return r.Errorf(m.line, "the matrix is %d × %d, and the count line says %d points and %d blocks", len(m.rows), m.columns, points, blocks)
	case points == 0 && !m.isNearlyLinear():
		return r.Errorf(m.line, "the rows of this matrix may be points or blocks: put a line \"v b\" above it, or say --from incidence if they are points")
	}
	for x := range min(m.columns, MaxPoints+1) {
		r.current.names.Number(strconv.Itoa(x))
	}
	for _, row := range m.rows {
		block := make([]string, len(row))
		for i, x := range row {
			block[i] = strconv.Itoa(x)
		}
		if err := r.add(m.line, block); err != nil {
			return err
		}
	}
	return r.finish()
}
