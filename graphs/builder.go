package graphs

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"nofil/internal/bitset"
	"nofil/internal/text"
)

var errDirected = errors.New("the graph is directed, and only undirected graphs are played")

func loopAt(name string) error {
	return fmt.Errorf("vertex %s has a loop, and only simple graphs are played", text.Quote(name))
}

// builder collects a graph by the names of its vertices. An edge may be given
// again, in either direction.
type builder struct {
	names text.Names
	// arcs[x] holds y if the edge was given as x, y.
	arcs []bitset.Set
}

func (b *builder) isEmpty() bool { return len(b.arcs) == 0 }

func (b *builder) vertex(name string) (int, error) {
	x := b.names.Number(name)
	switch {
	case x < len(b.arcs):
	case x >= MaxVertices:
		return 0, ErrTooLarge
	case !utf8.ValidString(name):
		return 0, text.ErrNotUTF8
	default:
		b.arcs = append(b.arcs, bitset.New(MaxVertices))
	}
	return x, nil
}

func (b *builder) edge(from, to string) error {
	x, err := b.vertex(from)
	if err != nil {
		return err
	}
	y, err := b.vertex(to)
	if err != nil {
		return err
	}
	if x == y {
		return loopAt(from)
	}
	b.arcs[x].Add(y)
	return nil
}

// star adds a vertex and its edges to each of the others.
func (b *builder) star(centre string, others []string) error {
	_, err := b.vertex(centre)
	for i := 0; i < len(others) && err == nil; i++ {
		err = b.edge(centre, others[i])
	}
	return err
}

// oneWay names an edge that is given in one direction only. Unless always is
// set, it lets pass a graph in which all are.
func (b *builder) oneWay(always bool) error {
	var example error
	for x, row := range b.arcs {
		for y := range row.All() {
			if b.arcs[y].Has(x) {
				always = true
			} else if example == nil {
				example = fmt.Errorf("%s is joined to %s but not the other way round: %w", text.Quote(b.names.List[x]), text.Quote(b.names.List[y]), errDirected)
			}
		}
	}
	if !always {
		return nil
	}
	return example
}

// graph numbers the vertices by their names if those are numbers, and else as
// they came.
func (b *builder) graph() *Graph {
	names, place := b.names.Sorted()
	if !text.AllIntegers(names) {
		names = b.names.List
		for x := range place {
			place[x] = x
		}
	}
	g := New(len(names))
	g.SetLabels(names)
	for x, row := range b.arcs {
		for y := range row.All() {
			g.Connect(place[x], place[y])
		}
	}
	return g
}
