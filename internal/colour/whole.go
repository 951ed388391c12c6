package colour

import (
	"slices"

	"nofil/graphs"
	"nofil/internal/bitset"
	"nofil/internal/rng"
)

// Graph colours all edges of g, whose degrees must not exceed the number of
// colours, and reports whether it succeeded within the budget.
func (k *Colouring[W]) Graph(g *graphs.Graph, colours int, budget *rng.Budget) bool {
	k.Reset(g.Vertices(), colours, budget)
	for x, y := range g.AllEdges() {
		if !k.Add(x, y) {
			return false
		}
	}
	return true
}

// Anchor colours the complete graph on the first n vertices of an empty
// colouring so that every colour is used, and keeps it so from then on. It
// needs χ′(Kₙ) ≤ colours ≤ C(n,2).
//
// The first edges take a colour each. They are listed by their distance round
// a circle, which spreads them evenly over the vertices.
func (k *Colouring[W]) Anchor(n int) bool {
	k.anchors = n
	k.seats = bitset.Resize(k.seats, n)
	k.budget.Permute(k.seats)
	x, y := 0, 1
	for i := range n * (n - 1) / 2 {
		if i < k.colours {
			k.toggle(k.seats[x], k.seats[y], i, 1)
		} else if !k.Add(k.seats[x], k.seats[y]) {
			return false
		}
		if x, y = x+1, y+1; x == n {
			x, y = 0, y+1
		}
		if y >= n {
			y -= n
		}
	}
	return true
}

// Append appends a block for each edge: its ends, with first added to each, and
// its colour, with firstColour added. Colours below the vertices come first.
func (k *Colouring[W]) Append(blocks [][3]int, first, firstColour int) [][3]int {
	n, edges := len(blocks), 0
	for _, size := range k.size {
		edges += int(size)
	}
	// Writing always and advancing by a bit is faster than a branch that cannot
	// be foreseen.
	blocks = slices.Grow(blocks, edges+1)[:n+edges+1]
	for x := range k.vertices {
		for c := range k.colours {
			y := k.Mate(x, c)
			if firstColour < first {
				blocks[n] = [3]int{firstColour + c, first + x, first + y}
			} else {
				blocks[n] = [3]int{first + x, first + y, firstColour + c}
			}
			n += int(uint32(x-y) >> 31)
		}
	}
	return blocks[:n]
}
