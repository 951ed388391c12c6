package graphs

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"nofil/internal/text"
)

// isGraph6 reports whether most rows are graph6 or sparse6, or are meant to be.
func isGraph6(head []text.Row) bool {
	head = head[:min(len(head), 50)]
	valid, words := 0, 0
	for _, row := range head {
		line := graph6Of(row)
		if _, err := Decode(line); err == nil || errors.Is(err, ErrTooLarge) || len(line) > 200 && isSixBit(line[0]) && !strings.ContainsAny(row.Text, " ,\t(") || strings.HasPrefix(row.Text, ">>") {
			valid++
		}
		if len(text.Fields(row.Text)) == 1 {
			words++
		}
	}
	return valid > 0 && (2*valid >= len(head) || words == len(head))
}

// signatures tell formats by their start, after any comments. One without a
// format is not read.
var signatures = []struct{ pattern, format, name string }{
	{`<graphml`, "graphml", ""},
	{`<gexf`, "", "GEXF"},
	{`\A\s*<`, "", "XML other than GraphML"},
	{`\A%%MatrixMarket`, "", "Matrix Market"},
	{`(?im)^\s*\*(vertices|network)\b`, "", "Pajek"},
	{`(?im)^\s*graph\s*\[\s*$[^{]*\bnode\s*\[\s*id\b|(?i)\A[^{]*\bgraph\s*\[[^{]*\bnode\s*\[\s*id\s`, "", "GML"},
	{`(?m)^LEDA\.GRAPH`, "", "LEDA"},
	{`\AIGRAPH `, "", "a graph as igraph prints it"},
	{`(?m)^Graph \d+, order \d+\.\s+\d+ \d+\s*$`, "", "the output of showg -e"},
	{`\A(\d+([ \t].*)?\n+)+#[ \t]*\n+\d+[ \t]\d`, "", "the Trivial Graph Format"},
	{`\A>>(planar|edge|multi)_code`, "", "a binary format of plantri"},
	{`(?im)^\s*p\s+cnf\s`, "", "a DIMACS formula"},
	{`(?im)(^|\*/)\s*(strict\s+)?(di)?graph\b\s*("[^"]*"|[^\s{(\[]*)\s*\{`, "dot", ""},
	{`(?im)^\s*p\s+[a-z]+\s+\d+\s+\d+\s*$`, "dimacs", ""},
}

// The patterns are compiled on first use, which graph6 and the notation never make.
var (
	patterns = sync.OnceValue(func() (all []*regexp.Regexp) {
		for _, s := range signatures {
			all = append(all, regexp.MustCompile(s.pattern))
		}
		return all
	})
	listStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\w+\s*:?=\s*)?([\w.]+\()?[\[({]`) })
)

func (r *reader) recognise() (string, error) {
	if len(r.Head) > 0 && isGraph6(r.Head) && !strings.Contains(r.Head[0].Text, "_code") {
		return "graph6", nil
	}
	start := strings.ReplaceAll(string(r.Start), "\r", "\n")
	for i, s := range signatures {
		if !patterns()[i].MatchString(start) {
			continue
		}
		if s.format == "" {
			return "", fmt.Errorf("%s is %s, which nofil does not read: save it as GraphML, graph6 or an edge list", r.Name, s.name)
		}
		return s.format, nil
	}
	if len(r.Head) == 0 {
		return "edges", nil
	}
	return r.recogniseRows(r.Head[:min(len(r.Head), 1100)])
}

func isBit(field string) bool {
	n, ok := text.Integer(field)
	return ok && n <= 1
}

// matrixCells returns a row's fields, or the digits of a row written without spaces.
func matrixCells(row text.Row) []string {
	fields := text.Fields(strings.Trim(row.Text, "[]()"))
	if len(fields) == 1 && strings.Trim(fields[0], "01") == "" {
		return strings.Split(fields[0], "")
	}
	return fields
}

func hasRepeats(fields []string) bool { return text.Distinct(fields) < len(fields) }

func allBits(fields []string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return !isBit(field) })
}

// recogniseRows lets the rows vote, so that a title cannot mislead it.
func (r *reader) recogniseRows(head []text.Row) (string, error) {
	bracketed := listStart()
	if header := headerOf(head); header >= 0 && !slices.ContainsFunc(head[:header+1], func(row text.Row) bool { return bracketed.MatchString(row.Text) }) {
		return "edges", nil
	}
	var bits, colons, single, wide, repeating, wordy int
	for _, row := range head {
		fields, cells := edgeFields(row.Text), matrixCells(row)
		isBitRow := len(cells) >= 3 && allBits(cells[1:])
		switch label, _, colon := strings.Cut(row.Text, ":"); {
		case bracketed.MatchString(row.Text) && (!isBitRow || strings.ContainsAny(row.Text[1:], "[,")):
			return "lists", nil
		case isBitRow:
			bits++
		case colon && label != "" && len(text.Fields(label)) == 1 && !strings.ContainsAny(label, `{"`):
			colons++
		case len(fields) > 3 && text.AllIntegers(fields) && hasRepeats(fields):
			repeating++
		case len(fields) > 3 && text.AllIntegers(fields):
			wide++
		case len(fields) == 1 && !text.AllIntegers(fields):
			single++
		case !text.AllIntegers(fields):
			wordy++
		}
	}
	switch {
	case 2*bits > len(head)-wordy-single && bits > 0, repeating > 0 && hasZeroDiagonal(head):
		return "matrix", nil
	case colons > 0 && 2*colons >= len(head):
		return "adjacency", nil
	case single == len(head):
		return "graph6", nil // which says what is wrong with each line
	case repeating > 0:
		return "edge-rows", r.doubtEdgeRows(head)
	}
	return r.edgesOrAdjacency(head, wide > 0)
}

// doubtEdgeRows refuses rows that may as well belong to one graph.
func (r *reader) doubtEdgeRows(head []text.Row) error {
	width := len(edgeFields(head[len(head)-1].Text))
	even := !slices.ContainsFunc(head[min(1, len(head)-1):], func(row text.Row) bool { return len(edgeFields(row.Text)) != width })
	switch {
	case len(head) == 1:
		return nil
	case strings.HasSuffix(head[0].Text, ",") && strings.Contains(head[0].Text, " "):
		return r.Errorf(head[0].Number, "this list of edges may go on in the next row: put an edge on each row, or say --from edge-rows for a graph a row")
	case even && width <= 5 && !strings.Contains(head[len(head)-1].Text, "  "):
		return r.Errorf(head[0].Number, "each row may be an edge with further columns, or a whole graph: say --from edges or --from edge-rows")
	}
	return nil
}

// hasZeroDiagonal recognises a matrix with other entries than 0 and 1.
func hasZeroDiagonal(head []text.Row) bool {
	for i, row := range head {
		if cells := matrixCells(row); len(cells) != len(head) || cells[i] != "0" {
			return false
		}
	}
	return true
}

// edgesOrAdjacency tells an edge list, perhaps with weights, from rows of a
// vertex and its neighbours.
func (r *reader) edgesOrAdjacency(head []text.Row, wide bool) (string, error) {
	firsts, named := map[string]bool{}, map[string]bool{}
	triples, others, long := 0, 0, 0
	for i, row := range head {
		fields := edgeFields(row.Text)
		if len(fields) == 0 || isHeading(head, i) {
			continue
		}
		if firsts[fields[0]] || hasArrow(row) || len(fields) == 3 && isWeight(fields[2]) && (strings.Contains(fields[2], ".") || !text.AllIntegers(fields[1:2])) {
			return "edges", nil
		}
		firsts[fields[0]] = true
		for _, name := range fields {
			named[name] = true
		}
		if len(fields) == 3 {
			triples++
		} else {
			others++
		}
		if len(fields) >= 3 && long == 0 {
			long = row.Number
		}
	}
	switch {
	case long == 0:
		return "edges", nil
	case others == 0 && triples > 0:
		return "", r.Errorf(long, "a row of three may be an edge and its weight, or a vertex and two neighbours: say --from edges or --from adjacency")
	case len(named) == len(firsts):
		return "adjacency", nil
	case wide:
		return "", r.Errorf(long, "a long row may be a vertex and its neighbours, or the edges of one graph: say --from adjacency or --from edge-rows")
	}
	return "", r.Errorf(long, "this row has more than an edge's two vertices: say --from edges if the rest is a weight, or --from adjacency if they are neighbours")
}
