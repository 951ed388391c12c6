package graphs

// An operation builds a graph from other graphs.
type operation struct {
	arity int
	apply func(g []*Graph) (*Graph, error)
}

// The products number the pair (x, y) as x·|H| + y. They are one-line rules
// here because gonum's build a map-backed graph in random node order.
var operations = map[string]operation{
	"complement": {1, func(g []*Graph) (*Graph, error) { return g[0].Complement(), nil }},
	"join":       {2, func(g []*Graph) (*Graph, error) { return sideBySide(g[0], g[1], true) }},

	"cartesian": product(func(first, second relation) bool {
		return first == same && second == joined || first == joined && second == same
	}),
	"lexicographic": product(func(first, second relation) bool { return first == joined || first == same && second == joined }),
	"categorical":   product(func(first, second relation) bool { return first == joined && second == joined }),
}

// sideBySide is the disjoint union of g and h, with all edges between them
// or none.
func sideBySide(g, h *Graph, across bool) (*Graph, error) {
	n := g.vertices
	if n+h.vertices > MaxVertices {
		return nil, ErrTooLarge
	}
	both := New(n + h.vertices)
	for x, y := range g.AllEdges() {
		both.Connect(x, y)
	}
	for x, y := range h.AllEdges() {
		both.Connect(n+x, n+y)
	}
	if across {
		for pair := range n * h.vertices {
			both.Connect(pair%n, n+pair/n)
		}
	}
	return both, nil
}

type relation int

const (
	apart relation = iota
	same
	joined
)

func (g *Graph) relation(x, y int) relation {
	switch {
	case x == y:
		return same
	case g.Adjacent(x, y):
		return joined
	}
	return apart
}

func product(adjacent func(first, second relation) bool) operation {
	return operation{2, func(g []*Graph) (*Graph, error) {
		n := g[1].vertices
		return FromRule(g[0].vertices*n, func(x, y int) bool {
			return adjacent(g[0].relation(x/n, y/n), g[1].relation(x%n, y%n))
		})
	}}
}
