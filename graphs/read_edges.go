package graphs

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"nofil/internal/text"
)

// edgeFields splits a row of an edge list, without networkx's attributes or a comment.
func edgeFields(row string) []string {
	for _, mark := range []string{" {", "\t{", ",{", " #", "\t#"} {
		if before, _, found := strings.Cut(row, mark); found && strings.Count(before, `"`)%2 == 0 {
			row = before
		}
	}
	fields := text.Fields(row)
	if len(fields) == 3 && (fields[1] == "--" || fields[1] == "-" || fields[1] == "–") {
		return []string{fields[0], fields[2]}
	}
	return fields
}

func hasArrow(row text.Row) bool {
	return strings.Contains(row.Text, "->") || strings.Contains(row.Text, "→")
}

func isWeight(field string) bool {
	_, err := strconv.ParseFloat(field, 64)
	return err == nil
}

// isHeading reports whether a row is a title or a header: it stands at the top,
// and is words above numbers, or too long for an edge.
func isHeading(head []text.Row, i int) bool {
	if i > 4 {
		return false
	}
	isNumbers := func(row text.Row) bool {
		fields := edgeFields(row.Text)
		return len(fields) > 0 && text.AllIntegers(fields[:min(len(fields), 2)])
	}
	top := head[:min(len(head), 6)]
	if first := slices.IndexFunc(top, isNumbers); first > i && !slices.ContainsFunc(head[first:], func(row text.Row) bool { return !isNumbers(row) }) {
		return !couldBeEdges(top[:first])
	}
	return i == 0 && len(head) > 1 && len(strings.Fields(head[0].Text)) > 3 && len(edgeFields(head[1].Text)) <= 3 && !isNumbers(head[0]) && !strings.ContainsAny(head[0].Text, ",;\t{")
}

// couldBeEdges reports whether rows of words above numbers look like part of the
// graph: they share a name, or pair a word with a number, or have dashes.
func couldBeEdges(rows []text.Row) bool {
	var names []string
	for _, row := range rows {
		fields := edgeFields(row.Text)
		if len(fields) > 0 && text.AllIntegers(strings.Split(fields[0], "-")) && (len(fields) <= 3 || isDashed(rows)) || len(fields) == 2 && text.AllIntegers(fields[1:]) {
			return true
		}
		if len(fields) == 2 {
			names = append(names, fields...)
		}
	}
	return len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names)
}

// body returns the rows of the head from the first that is no heading.
func (r *reader) body() []text.Row {
	i := 0
	for i < len(r.Head) && isHeading(r.Head, i) {
		i++
	}
	return r.Head[i:]
}

var dashedEdge = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([^-–]+)(?:--?|–)([^-–]+)$`) })

// isDashed reports whether every edge is written as x-y.
func isDashed(rows []text.Row) bool {
	dashes := 0
	for _, row := range rows {
		fields := edgeFields(row.Text)
		for _, field := range fields {
			if dashedEdge().MatchString(field) {
				dashes++
			} else if len(fields) > 1 {
				return false
			}
		}
	}
	// Two names with hyphens on every row are the ends of an edge.
	return dashes > 0 && (dashes != 2*len(rows) || text.AllIntegers(strings.Split(edgeFields(rows[0].Text)[0], "-")))
}

// edges reads an edge a row. A row with one name declares a vertex.
func (r *reader) edges(counted bool) error {
	if header := headerOf(r.Head); header >= 0 && !counted {
		return r.edgeTable(r.Head[header])
	}
	body := r.body()
	if len(body) == 0 {
		return r.Err()
	}
	var b builder
	dashed, rows, first := isDashed(body), 0, edgeFields(body[0].Text)
	mayCount := len(first) <= 2 && text.AllIntegers(first) && (counted || !r.named)
	for row := range r.Rows() {
		if row.Number < body[0].Number || row.Number == body[0].Number && mayCount {
			continue
		}
		if rows++; hasArrow(row) {
			return r.at(row.Number, errDirected)
		}
		fields := edgeFields(row.Text)
		if len(fields) > 3 && !dashed && !r.named || strings.Count(row.Text, `"`)%2 == 1 {
			return r.Errorf(row.Number, "%s is not two vertices and perhaps a weight; say --from edges to pass over further columns", text.Quote(row.Text))
		}
		if err := addRow(&b, fields, dashed); err != nil {
			return r.at(row.Number, err)
		}
	}
	var err error
	switch {
	case counted:
		err = applyCount(&b, first, rows)
	case mayCount && rows > 0 && fitsAsCount(&b, first, rows):
		err = errors.New("this row may count the vertices, or be part of the graph: say --from counted-edges or --from edges")
	case mayCount:
		err = addRow(&b, first, false)
	case !r.named && !dashed && mayBeTitle(&b, body):
		err = errors.New("this row may be a title, or part of the graph: start it with # or say --from edges")
	}
	if err != nil {
		return r.at(body[0].Number, err)
	}
	return r.finish(&b)
}

// mayBeTitle reports whether the first row stands apart from the rest, in the file
// and in the graph, or holds the only word among numbers.
func mayBeTitle(b *builder, body []text.Row) bool {
	first := edgeFields(body[0].Text)
	if len(body) > 2 && body[1].AfterGap && !body[2].AfterGap && isApart(b, first) {
		return true
	}
	return len(body) > 1 && len(first) == 2 && text.AllIntegers(b.names.List[1:]) &&
		!slices.ContainsFunc(body[1:], func(row text.Row) bool { return slices.Contains(edgeFields(row.Text), first[0]) })
}

func addRow(b *builder, fields []string, dashed bool) error {
	if !dashed {
		if len(fields) == 0 {
			return nil
		}
		return b.star(fields[0], fields[1:min(len(fields), 2)])
	}
	for _, field := range fields {
		ends := []string{field}
		if match := dashedEdge().FindStringSubmatch(field); match != nil {
			ends = []string{strings.TrimSpace(match[1]), strings.TrimSpace(match[2])}
		}
		if err := addRow(b, ends, false); err != nil {
			return err
		}
	}
	return nil
}

// isApart reports whether the names are joined to no others.
func isApart(b *builder, names []string) bool {
	g, degrees := b.graph(), 0
	for x := range g.Vertices() {
		if slices.Contains(names, g.Name(x)) {
			degrees += g.Degree(x)
		}
	}
	return degrees == 2*(min(len(names), 2)-1)
}

// fitsAsCount reports whether "n" or "n m" could count the rows below it, and
// would then mean another graph.
func fitsAsCount(b *builder, count []string, rows int) bool {
	if len(count) == 0 || !text.AllIntegers(b.names.List) {
		return false
	}
	n, _ := text.Integer(count[0])
	names, _ := b.names.Sorted()
	least, _ := text.Integer(names[0])
	most, _ := text.Integer(names[len(names)-1])
	if len(count) == 2 {
		m, _ := text.Integer(count[1])
		return m == rows && most < n+min(least, 1)
	}
	return most < n+min(least, 1) && (most < n || len(names) < n)
}

func applyCount(b *builder, count []string, rows int) error {
	if len(count) == 0 || len(count) > 2 || !text.AllIntegers(count) {
		return errors.New("the first row must count the vertices, and may count the edges")
	}
	n, _ := text.Integer(count[0])
	if m, _ := text.Integer(count[len(count)-1]); len(count) == 2 && m != rows {
		return fmt.Errorf("this row counts %d edges, and %d follow", m, rows)
	}
	first := 1
	if b.names.Find("0") >= 0 {
		first = 0
	}
	for x := 0; x < n && text.AllIntegers(b.names.List[:min(len(b.names.List), 1)]); x++ {
		if _, err := b.vertex(strconv.Itoa(first + x)); err != nil {
			return err
		}
	}
	if len(b.names.List) != n {
		return fmt.Errorf("this row counts %d vertices, which does not fit the names below it", n)
	}
	return nil
}

// edgeRows reads a graph a row, as the ends of one edge after another.
func (r *reader) edgeRows() error {
	body := r.body()
	for row := range r.Rows() {
		if len(body) > 0 && row.Number < body[0].Number {
			continue
		}
		var b builder
		var err error
		fields := text.Fields(row.Text)
		if len(fields)%2 == 1 {
			err = fmt.Errorf("its %d vertices do not pair up into edges", len(fields))
		}
		for i := 0; i < len(fields) && err == nil; i += 2 {
			err = b.edge(fields[i], fields[i+1])
		}
		if err != nil {
			err = r.emit(nil, r.at(row.Number, err))
		} else {
			err = r.emit(b.graph(), nil)
		}
		if err != nil {
			return err
		}
	}
	return r.Err()
}
