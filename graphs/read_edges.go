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
		if len(fields) > 0 && text.AllIntegers(strings.Split(fields[0], "-")) && (len(fields) <= 3 || isDashed(rows)) || len(fields) >= 2 && text.AllIntegers(fields[1:]) {
			return true
		}
		if len(fields) == 2 {
			names = append(names, fields...)
		}
	}
	return hasRepeats(names)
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
	list := &edgeList{body: body, dashed: isDashed(body), guessed: !r.named}
	first := edgeFields(body[0].Text)
	mayCount := len(first) <= 2 && text.AllIntegers(first) && (counted || !r.named)
	for row := range r.Rows() {
		if row.Number > body[0].Number || row.Number == body[0].Number && !mayCount {
			if err := list.add(row); err != nil {
				return r.at(row.Number, err)
			}
		}
	}
	var err error
	switch {
	case counted:
		err = applyCount(&list.builder, first, list.rows)
	case mayCount && list.fitsAsCount(first):
		err = errors.New("this row may count the vertices, or be part of the graph: say --from counted-edges or --from edges")
	case mayCount:
		err = addRow(&list.builder, first, false)
	case list.guessed && !list.dashed:
		err = list.doubtNames(first)
	}
	if err != nil {
		return r.at(body[0].Number, err)
	}
	return r.finish(&list.builder)
}

// edgeList is a list of edges, with what it takes to notice that it is something else.
type edgeList struct {
	builder
	body            []text.Row
	dashed, guessed bool
	// rows and fields count what was added, and beforeGap the rows before the first gap.
	rows, fields, beforeGap int
}

func (l *edgeList) add(row text.Row) error {
	fields := edgeFields(row.Text)
	if row.AfterGap && l.beforeGap == 0 {
		l.beforeGap = l.rows
	}
	l.rows, l.fields = l.rows+1, l.fields+len(fields)
	switch {
	case hasArrow(row):
		return errDirected
	case len(fields) > 3 && !l.dashed && l.guessed || strings.Count(row.Text, `"`)%2 == 1:
		return fmt.Errorf("%s is not two vertices and perhaps a weight; say --from edges to pass over further columns", text.Quote(row.Text))
	case l.guessed && l.beforeGap > 0 && !l.body[min(1, len(l.body)-1)].AfterGap && len(fields) >= 2 && l.repeats(fields):
		return errors.New("this edge stood before the gap above, so a second graph may have begun: put each graph in its own file, or say --from edges for one graph")
	}
	return addRow(&l.builder, fields, l.dashed)
}

func (l *edgeList) repeats(fields []string) bool {
	x, y := l.names.Find(fields[0]), l.names.Find(fields[1])
	return min(x, y) >= 0 && l.arcs[x].Has(y) || slices.Equal(fields, edgeFields(l.body[0].Text))
}

// doubtNames refuses a first row that may be a title or a header, and names that
// may be edges.
func (l *edgeList) doubtNames(first []string) error {
	if len(l.body) < 2 || len(first) == 0 {
		return nil
	}
	first = first[:min(len(first), 2)]
	apart := !slices.ContainsFunc(l.body[1:], func(row text.Row) bool {
		return slices.ContainsFunc(edgeFields(row.Text), func(name string) bool { return slices.Contains(first, name) })
	})
	joined := strings.ToLower(strings.Join(first, " "))
	inTable := len(first) == 2 && strings.ContainsAny(l.body[0].Text, ",;\t") && len(joined) > 3 && len(l.names.List) < 2*l.rows
	switch {
	case len(l.names.List) == 2*l.rows && !slices.ContainsFunc(l.names.List, func(name string) bool { return !dashedEdge().MatchString(name) }):
		return errors.New("words with a dash may be edges or names: put one edge on each row, or say --from edges if they are names")
	case apart && (len(l.body) > 2 && l.body[1].AfterGap && !l.body[2].AfterGap || inTable || joined == "u v" || joined == "i j"),
		len(first) == 2 && !text.AllIntegers(first) && text.AllIntegers(l.names.List[1:]) && l.graph().Degree(0) == 1:
		return errors.New("this row may be a title or header, or part of the graph: start it with # or say --from edges")
	}
	return nil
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

// fitsAsCount reports whether "n" or "n m" could count what follows, as edges up
// to the end or a gap or as METIS's rows of neighbours, and would then mean
// another graph.
func (l *edgeList) fitsAsCount(count []string) bool {
	if len(count) == 0 || l.isEmpty() || !text.AllIntegers(l.names.List) {
		return false
	}
	n, _ := text.Integer(count[0])
	names, _ := l.names.Sorted()
	least, _ := text.Integer(names[0])
	most, _ := text.Integer(names[len(names)-1])
	fits := most < n+min(least, 1)
	if len(count) == 1 {
		return fits && (most < n || len(names) < n)
	}
	m, _ := text.Integer(count[1])
	return fits && (m == l.rows || 2*m == l.fields && l.rows <= n) || m > 1 && m == l.beforeGap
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
