package graphs

import (
	"errors"
	"slices"
	"strings"

	"nofil/internal/text"
)

// endColumns finds the two columns that programs name for the ends of an edge.
func endColumns(header []string) (from, to int, found bool) {
	names := make([]string, len(header))
	for i, name := range header {
		names[i] = strings.Map(func(c rune) rune {
			if strings.ContainsRune("_ .-", c) {
				return -1
			}
			return c
		}, strings.ToLower(name))
	}
	for _, pair := range [][2]string{
		{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"source", "destination"}, {"origin", "destination"},
		{"start", "end"}, {"tail", "head"}, {"parent", "child"}, {"first", "second"},
	} {
		for _, suffix := range []string{"", "node", "vertex", "id", "nodeid"} {
			if from, to = slices.Index(names, pair[0]+suffix), slices.Index(names, pair[1]+suffix); min(from, to) >= 0 {
				return from, to, true
			}
		}
	}
	for _, stem := range []string{"node", "vertex", "id", "name", "end", "v", "x"} {
		for _, suffixes := range []string{"12", "ab"} {
			if from, to = slices.Index(names, stem+suffixes[:1]), slices.Index(names, stem+suffixes[1:]); min(from, to) >= 0 {
				return from, to, true
			}
		}
	}
	return 0, 0, false
}

// headerOf returns the place of the row that names the columns of an edge list,
// or −1. A row is no header if its names, or their like, are vertices below.
func headerOf(head []text.Row) int {
	for i, row := range head[:min(len(head), 6)] {
		fields := edgeFields(row.Text)
		from, to, found := endColumns(fields)
		if !found {
			continue
		}
		stem := func(name string) string { return strings.TrimRight(name, "0123456789") }
		isVertex := func(name string) bool { return stem(name) == stem(fields[from]) || stem(name) == stem(fields[to]) }
		if !slices.ContainsFunc(head[i+1:], func(below text.Row) bool { return slices.ContainsFunc(edgeFields(below.Text), isVertex) }) {
			return i
		}
	}
	return -1
}

// edgeTable reads an edge list whose header says which columns hold the ends.
func (r *reader) edgeTable(header text.Row) error {
	separator := ' '
	if i := strings.IndexAny(header.Text, ",;\t"); i >= 0 {
		separator = rune(header.Text[i])
	}
	names, err := text.Columns(header.Text, separator)
	from, to, found := endColumns(names)
	if err != nil || !found {
		return r.Errorf(header.Number, "the columns of this header are not parted by one kind of separator")
	}
	var b builder
	for row := range r.Rows() {
		if row.Number <= header.Number {
			continue
		}
		cells, err := text.Columns(row.Text, separator)
		if err == nil {
			err = addCells(&b, names, cells, from, to)
		}
		if err != nil {
			return r.at(row.Number, err)
		}
	}
	return r.finish(&b)
}

func addCells(b *builder, names, cells []string, from, to int) error {
	cells = append(cells, make([]string, max(len(names)-len(cells), 0))...)
	if strings.Join(cells[len(names):], "") != "" {
		return errors.New("this row has more columns than the header names")
	}
	for i, name := range names {
		switch name = strings.ToLower(name); {
		case name == "type" && strings.EqualFold(cells[i], "directed"):
			return errDirected
		case name == "weight" && cells[i] != "" && (cells[from] == "" || cells[to] == ""):
			return errors.New("this row has a weight, and not both ends of an edge")
		}
	}
	return addRow(b, slices.DeleteFunc([]string{cells[from], cells[to]}, func(name string) bool { return name == "" }), false)
}
