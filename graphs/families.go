package graphs

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"nofil/internal/rng"
)

// A family builds a graph from whole numbers, none negative and none above
// MaxVertices.
type family struct {
	usage string
	// arity is the number of parameters, or variadic for one or more.
	arity int
	build func(p []int) (*Graph, error)
}

const variadic = -1

var families = map[string]family{
	"path":     sized("path", 0, func(_, x, y int) bool { return y == x+1 }),
	"cycle":    sized("cycle", 3, func(n, x, y int) bool { return y == x+1 || y-x == n-1 }),
	"complete": sized("complete", 0, func(_, _, _ int) bool { return true }),
	"empty":    sized("empty", 0, func(_, _, _ int) bool { return false }),
	"star":     sized("star", 1, func(_, x, _ int) bool { return x == 0 }),
	"wheel":    sized("wheel", 4, func(n, x, y int) bool { return x == 0 || y == x+1 || y-x == n-2 }),

	"multipartite": {"multipartite:SIZE,SIZE,…", variadic, multipartite},
	"grid":         {"grid:ROWS,COLUMNS", 2, grid},
	"hypercube":    {"hypercube:DIMENSION", 1, hypercube},
	"petersen":     {"petersen:N,K", 2, petersen},
	"queens":       {"queens:N", 1, queens},
	"regular":      {"regular:VERTICES,DEGREE", variadic, regular},

	"tetrahedron":  {"tetrahedron", 0, func([]int) (*Graph, error) { return multipartite([]int{1, 1, 1, 1}) }},
	"cube":         {"cube", 0, func([]int) (*Graph, error) { return hypercube([]int{3}) }},
	"octahedron":   {"octahedron", 0, func([]int) (*Graph, error) { return multipartite([]int{2, 2, 2}) }},
	"dodecahedron": {"dodecahedron", 0, func([]int) (*Graph, error) { return petersen([]int{10, 2}) }},
	"icosahedron":  {"icosahedron", 0, icosahedron},
}

// sized makes a family whose one parameter counts vertices.
func sized(name string, least int, adjacent func(n, x, y int) bool) family {
	return family{name + ":VERTICES", 1, func(p []int) (*Graph, error) {
		if p[0] < least {
			return nil, fmt.Errorf("a %s has %d vertices or more", name, least)
		}
		return FromRule(p[0], func(x, y int) bool { return adjacent(p[0], x, y) })
	}}
}

func multipartite(sizes []int) (*Graph, error) {
	var part []int
	for i, size := range sizes {
		if len(part)+size > MaxVertices {
			return nil, ErrTooLarge
		}
		for range size {
			part = append(part, i)
		}
	}
	return FromRule(len(part), func(x, y int) bool { return part[x] != part[y] })
}

func grid(p []int) (*Graph, error) {
	columns := p[1]
	return FromRule(p[0]*columns, func(x, y int) bool {
		return y == x+columns || y == x+1 && y%columns != 0
	})
}

func hypercube(p []int) (*Graph, error) {
	return FromRule(1<<min(p[0], 16), func(x, y int) bool { return bits.OnesCount(uint(x^y)) == 1 })
}

// petersen is the generalized Petersen graph: an outer cycle 0 … n−1, spokes,
// and inner vertices joined at distance k.
func petersen(p []int) (*Graph, error) {
	n, k := p[0], p[1]
	if n < 3 || k < 1 || k >= n {
		return nil, errors.New("petersen:N,K needs N ≥ 3 and 0 < K < N")
	}
	return FromRule(2*n, func(x, y int) bool {
		switch {
		case y < n:
			return y-x == 1 || y-x == n-1
		case x >= n:
			return y-x == k || y-x == n-k
		}
		return y == x+n
	})
}

func queens(p []int) (*Graph, error) {
	n := p[0]
	return FromRule(n*n, func(x, y int) bool {
		down, across := y/n-x/n, y%n-x%n
		return down == 0 || across == 0 || down == across || down == -across
	})
}

// icosahedron is an antiprism on 0 … 9, whose even and odd vertices each have a pole.
func icosahedron([]int) (*Graph, error) {
	return FromRule(12, func(x, y int) bool {
		if y >= 10 {
			return x < 10 && x%2 == y%2
		}
		return y-x <= 2 || y-x >= 8
	})
}

// regular shuffles a circulant graph by exchanging the ends of two edges at a time.
func regular(p []int) (*Graph, error) {
	if len(p) < 2 || len(p) > 3 {
		return nil, errors.New("write regular:VERTICES,DEGREE or regular:VERTICES,DEGREE,SEED")
	}
	n, degree, seed := p[0], p[1], append(slices.Clip(p), 1)[2]
	if degree >= max(n, 1) || n*degree%2 != 0 {
		return nil, errors.New("a regular graph has a degree below its number of vertices, and one of the two is even")
	}
	g, err := FromRule(n, func(x, y int) bool { return min(y-x, n-y+x) <= degree/2 || degree%2 == 1 && 2*(y-x) == n })
	edges, source := g.EdgeList(), rng.New(uint64(seed), uint64(n))
	for range 20 * len(edges) {
		e, f := &edges[source.Below(len(edges))], &edges[source.Below(len(edges))]
		if source.Below(2) == 0 {
			f[0], f[1] = f[1], f[0]
		}
		if e[0] != f[1] && f[0] != e[1] && e != f && !g.Adjacent(e[0], f[1]) && !g.Adjacent(f[0], e[1]) {
			for _, pair := range [][2]int{*e, *f, {e[0], f[1]}, {f[0], e[1]}} {
				g.rows.Flip(pair[0], pair[1])
				g.rows.Flip(pair[1], pair[0])
			}
			e[1], f[1] = f[1], e[1]
		}
	}
	return g, err
}

// Random returns a graph on n vertices that holds each edge with the given
// probability. The same seed gives the same graph.
func Random(n int, probability float64, seed uint64) (*Graph, error) {
	if math.IsNaN(probability) || probability < 0 || probability > 1 {
		return nil, errors.New("the probability of an edge lies between 0 and 1")
	}
	source := rng.New(seed, uint64(n))
	return FromRule(n, func(_, _ int) bool { return source.Chance(probability) })
}
