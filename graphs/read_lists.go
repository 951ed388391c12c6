package graphs

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"nofil/internal/text"
)

// lists reads graphs in brackets, as Python, Sage, networkx and JSON write them.
func (r *reader) lists() error {
	var loose builder // edges side by side, with no bracket around them all
	var failure error
	err := r.Lists(func(l *text.List) bool {
		if ends := endsOf(l); ends != nil && l.Items[0].Open == 0 && l.Call == "" && l.Key == "" {
			failure = r.at(l.Line, loose.star(ends[0], ends[1:]))
			return failure == nil
		}
		g, err := graphOf(l)
		failure = r.emit(g, r.at(l.Line, err))
		return failure == nil
	})
	if err := cmp.Or(failure, err); err != nil {
		return err
	}
	return r.finish(&loose)
}

// nameOf spells a vertex, which may be a tuple as in networkx's grids.
func nameOf(l *text.List) (string, bool) {
	if words := l.Words(); l.Open == '(' && len(words) > 0 {
		return "(" + strings.Join(words, ", ") + ")", true
	}
	return l.Word, l.Open == 0 && l.Key == ""
}

// endsOf returns the ends of an edge, which may carry a label, or a lone vertex.
func endsOf(l *text.List) (ends []string) {
	if len(l.Items) > 3 {
		return nil
	}
	for _, item := range l.Items[:min(len(l.Items), 2)] {
		name, ok := nameOf(item)
		if !ok || item.Open != 0 && l.Open != '(' {
			return nil
		}
		ends = append(ends, name)
	}
	return ends
}

func field(l *text.List, keys ...string) *text.List {
	if i := slices.IndexFunc(l.Items, func(item *text.List) bool { return slices.Contains(keys, item.Key) }); i >= 0 {
		return l.Items[i]
	}
	return nil
}

var errNoGraph = errors.New("this is no list of edges, dictionary of neighbours or matrix")

func graphOf(l *text.List) (*Graph, error) {
	if strings.HasSuffix(l.Call, "DiGraph") || strings.HasPrefix(l.Call, "Out") || field(l, "directed") != nil && strings.EqualFold(field(l, "directed").Word, "true") {
		return nil, errDirected
	}
	var b builder
	var err error
	switch record := field(l, "graph6"); {
	case l.Call != "" && len(l.Items) > 0: // Graph(…), EdgeView(…), matrix(…)
		if first := l.Items[0]; first.Quoted {
			return Decode([]byte(first.Word))
		}
		return graphOf(l.Items[0])
	case l.Open == 0:
		return nil, errNoGraph
	case record != nil:
		g, err := Decode([]byte(record.Word))
		if labels := field(l, "labels"); err == nil && labels != nil && len(labels.Words()) == g.vertices {
			g.SetLabels(labels.Words())
		}
		return g, err
	case field(l, "edges", "links") != nil && field(l, "nodes", "vertices") != nil:
		err = b.verticesAndEdges(field(l, "nodes", "vertices"), field(l, "edges", "links"))
	case len(l.Items) > 0 && l.Items[0].Key != "":
		err = b.dictionary(l)
	case isSquare(l):
		return matrixOf(l)
	case len(l.Items) == 2 && len(l.Items[1].Items) > 0 && l.Items[1].Items[0].Open != 0 && l.Items[1].Open == '[':
		err = b.verticesAndEdges(l.Items[0], l.Items[1])
	default:
		return edgesOrNeighbours(l)
	}
	if err != nil {
		return nil, err
	}
	return b.graph(), nil
}

// edgesOrNeighbours reads a list of lists, whose entry x may also hold the
// neighbours of vertex x.
func edgesOrNeighbours(l *text.List) (*Graph, error) {
	var edges, neighbours builder
	err := edges.verticesAndEdges(&text.List{}, l)
	fits := len(l.Items) > 0
	for x := 0; x < len(l.Items) && fits; x++ {
		fits = l.Items[x].Open == '[' && l.Items[x].Words() != nil && neighbours.star(strconv.Itoa(x), l.Items[x].Words()) == nil
	}
	if !fits || len(neighbours.arcs) != len(l.Items) || neighbours.oneWay(true) != nil {
		if err != nil {
			return nil, err
		}
		return edges.graph(), nil
	}
	switch {
	case err == nil && neighbours.graph().String() == edges.graph().String():
		return edges.graph(), nil
	case err == nil:
		return nil, errors.New("these lists may be edges, or the neighbours of vertices 0, 1, …: write edges as (0, 1), or neighbours as {0: [1]}")
	}
	return neighbours.graph(), nil
}

func (b *builder) verticesAndEdges(vertices, edges *text.List) error {
	for _, item := range vertices.Items {
		name, ok := nameOf(item)
		if id := field(item, "id"); id != nil {
			name, ok = id.Word, id.Open == 0
		}
		if !ok {
			return errNoGraph
		}
		if _, err := b.vertex(name); err != nil {
			return err
		}
	}
	for _, item := range edges.Items {
		ends := endsOf(item)
		if from, to := field(item, "source"), field(item, "target"); from != nil && to != nil {
			ends = []string{from.Word, to.Word}
		} else if len(item.Items) == 3 && item.Open != '(' && item.Items[2].Open == 0 {
			ends = nil // [0, 1, 2] is a block or a row of neighbours, and no edge
		}
		if ends == nil {
			return errNoGraph
		}
		if err := b.star(ends[0], ends[1:]); err != nil {
			return err
		}
	}
	return nil
}

// dictionary reads {vertex: [neighbours]} or {vertex: {neighbour: label}}.
func (b *builder) dictionary(l *text.List) error {
	for _, item := range l.Items {
		if item.Key == "" || item.Open == 0 {
			return errNoGraph
		}
		var neighbours []string
		for _, neighbour := range item.Items {
			if neighbour.Key == "" && neighbour.Open != 0 {
				return errNoGraph
			}
			neighbours = append(neighbours, cmp.Or(neighbour.Key, neighbour.Word))
		}
		if err := b.star(item.Key, neighbours); err != nil {
			return err
		}
	}
	return nil
}

// isSquare reports whether a list has n lists of n words. For n = 2 that is also
// two edges, which mean the same as the one symmetric matrix with an edge.
func isSquare(l *text.List) bool {
	return len(l.Items) > 2 && l.Items[0].Open == '[' && !slices.ContainsFunc(l.Items, func(row *text.List) bool { return len(row.Items) != len(l.Items) })
}

func matrixOf(l *text.List) (*Graph, error) {
	var m square
	err := m.start(len(l.Items), nil)
	for i := 0; i < len(l.Items) && err == nil; i++ {
		err = m.addRow(l.Items[i].Words())
	}
	if err = cmp.Or(err, m.oneWay(true)); err != nil {
		return nil, err
	}
	return m.graph(), nil
}
