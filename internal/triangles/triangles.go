// Package triangles splits the edges of a graph with even degrees into triangles, by
// Stinson's hill-climb ("Hill-climbing algorithms for the construction of
// combinatorial designs", 1985).
//
// A free edge xy that lies on a free triangle is covered at once. Otherwise x
// has a second free edge xz, the triangle xyz replaces the one on yz, and the
// walk goes on from one of the two edges set free.
package triangles

import (
	"nofil/internal/bitset"
	"nofil/internal/rng"
)

// Search is one graph and its triangles so far. Reset reuses its memory.
type Search struct {
	points int
	// The points below core are all joined; those from core on are outer
	// points, joined only to some of the core. A walk follows an outer point
	// wherever it can, as triangles inside the core would crowd its edges out.
	core int
	// patience is the length of a walk that ends in a kick.
	patience    int
	edges, free bitset.Rows
	// third[x·points+y] completes the triangle on the covered edge xy.
	third []int16
	// live holds every point that has a free edge, and some that have none.
	live   bitset.Set
	budget *rng.Budget
}

// Reset starts a graph in which the first core of the points are all joined.
func (t *Search) Reset(points, core int, budget *rng.Budget) {
	t.points, t.core, t.budget = points, core, budget
	t.edges.Reset(points, points)
	t.third = bitset.Resize(t.third, points*points)
	t.live = bitset.Resize(t.live, bitset.Words(points))
	for x := range core {
		t.edges.Row(x).Fill(core)
		t.edges.Flip(x, x)
	}
}

// Connect adds an edge between an outer point and one of the core.
func (t *Search) Connect(x, y int) {
	t.edges.Flip(x, y)
	t.edges.Flip(y, x)
}

func (t *Search) flip(x, y int) {
	t.free.Flip(x, y)
	t.free.Flip(y, x)
}

func (t *Search) record(x, y, z int) {
	n, third := t.points, t.third
	third[x*n+y], third[x*n+z] = int16(z), int16(y)
	third[y*n+x], third[y*n+z] = int16(z), int16(x)
	third[z*n+x], third[z*n+y] = int16(y), int16(x)
}

func (t *Search) place(x, y, z int) {
	t.flip(x, y)
	t.flip(x, z)
	t.flip(y, z)
	t.record(x, y, z)
}

// evict frees the triangle on xy, if there is one.
func (t *Search) evict(x, y int) {
	if !t.free.Has(x, y) {
		z := int(t.third[x*t.points+y])
		t.place(x, y, z)
		t.live.Add(x)
		t.live.Add(y)
		t.live.Add(z)
	}
}

// Cover reports whether it split all edges within the budget. It serves the
// last points first, which is where callers put those with few choices.
func (t *Search) Cover() bool {
	t.free.CopyFrom(&t.edges)
	t.live.Fill(t.points)
	t.patience = 2 * t.points
	for x := t.live.Last(); x >= 0; x = t.live.Last() {
		y := t.free.Pick(x, &t.free, x, t.budget.Below(t.points))
		if y < 0 {
			t.live.Remove(x)
		} else if !t.walk(x, y) {
			return false
		}
	}
	return true
}

// walk starts at the free edge xy, and ends with one triangle more or a kick.
func (t *Search) walk(x, y int) bool {
	n := t.points
	if z := t.free.Pick(x, &t.free, y, t.budget.Below(n)); z >= 0 {
		t.place(x, y, z)
		return t.budget.Spend()
	}
	if t.budget.Below(2) == 0 {
		x, y = y, x
	}
	for range t.patience {
		if !t.budget.Spend() {
			return false
		}
		random := t.budget.Uint64()
		start := int(random >> 32 * uint64(n) >> 32)
		z := t.free.Pick(x, &t.edges, y, start)
		if z < 0 {
			x, y = y, x
			if z = t.free.Pick(x, &t.edges, y, start); z < 0 {
				break
			}
		}
		w := int(t.third[y*n+z])
		t.flip(x, y)
		t.flip(x, z)
		t.flip(w, y)
		t.flip(w, z)
		t.record(x, y, z)
		t.live.Add(w)
		if z >= t.core || y < t.core && random&1 != 0 {
			y, z = z, y
		}
		if c := t.free.Pick(w, &t.free, y, start); c >= 0 {
			t.place(w, y, c)
			return true
		}
		if y < t.core {
			if c := t.free.Pick(w, &t.free, z, start); c >= 0 {
				t.place(w, z, c)
				return true
			}
		}
		x, y = y, w
		if x >= t.core && random&2 != 0 {
			x, y = y, x
		}
	}
	t.kick(x, y)
	t.patience += t.points / 8
	return true
}

// kick covers the free edge xy with any triangle, at the cost of up to two.
func (t *Search) kick(x, y int) {
	if z := t.edges.Pick(x, &t.edges, y, t.budget.Below(t.points)); z >= 0 {
		t.evict(x, z)
		t.evict(y, z)
		t.place(x, y, z)
	}
}

// Append appends the triangles, with point x renamed to name[x].
func (t *Search) Append(blocks [][3]int, name []int) [][3]int {
	for x := range t.points {
		third := t.third[x*t.points:][:t.points]
		for y := range t.edges.Row(x).All() {
			if y > x {
				break
			}
			if z := int(third[y]); z < y {
				blocks = append(blocks, Sorted(name[x], name[y], name[z]))
			}
		}
	}
	return blocks
}

// Sorted returns three points in ascending order.
func Sorted(x, y, z int) [3]int {
	low, high := min(x, y, z), max(x, y, z)
	return [3]int{low, x + y + z - low - high, high}
}
