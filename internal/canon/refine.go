package canon

import (
	"cmp"
	"slices"

	"nofil/internal/bitset"
)

// partition is an ordered partition of the vertices. A cell is known by its
// first position in order, which does not depend on the vertices' numbers.
type partition struct {
	// order lists the vertices cell by cell; cell[x] is the cell of x, and
	// end[c] the position after cell c. All three are cut from memory.
	memory, order, cell, end []int32
	cells                    int
}

func (p *partition) resize(n int) {
	p.memory = bitset.Resize(p.memory, 3*n)
	p.order, p.cell, p.end = p.memory[:n], p.memory[n:2*n], p.memory[2*n:]
}

func (p *partition) copyFrom(other *partition) {
	p.resize(len(other.order))
	copy(p.memory, other.memory)
	p.cells = other.cells
}

func (p *partition) discrete() bool { return p.cells == len(p.order) }

// refiner makes partitions equitable: two vertices of one cell then have
// equally many neighbours, by colour of edge, in every cell.
type refiner struct {
	graph *Graph
	// count holds the weight of each vertex's arcs into the splitting cell.
	count          []uint64
	queue, touched []int32
	queued, marked []bool
	// trace is a hash of all that happened, and equal for equivalent partitions.
	trace uint64
	// Work counts the arcs and vertices visited for the last graph.
	Work int64
}

func (r *refiner) note(value uint64) {
	r.trace = (r.trace ^ value) * 0x9e3779b97f4a7c15
	r.trace ^= r.trace >> 29
}

// start sets p to the coarsest equitable partition that respects the colours.
func (r *refiner) start(g *Graph, p *partition) {
	n := len(g.Colours)
	r.graph, r.queue, r.Work = g, r.queue[:0], 0
	r.count, r.queued, r.marked = bitset.Resize(r.count, n), bitset.Resize(r.queued, n), bitset.Resize(r.marked, n)
	clear(r.queued)
	clear(r.marked)
	p.resize(n)
	if p.cells = min(n, 1); n == 0 {
		return
	}
	for x, colour := range g.Colours {
		p.order[x], p.cell[x], r.count[x] = int32(x), 0, uint64(colour)
	}
	p.end[0] = int32(n)
	r.enqueue(0)
	r.split(p, 0)
	r.refine(p)
}

func (r *refiner) enqueue(c int32) {
	if !r.queued[c] {
		r.queued[c], r.queue = true, append(r.queue, c)
	}
}

// individualise gives x a cell of its own, at the end of its old one.
func (r *refiner) individualise(p *partition, x int32) {
	r.trace, r.count[x] = 0, 1
	r.split(p, p.cell[x])
	r.refine(p)
}

func (r *refiner) refine(p *partition) {
	for head := 0; head < len(r.queue); head++ {
		splitter := r.queue[head]
		if r.queued[splitter] = false; p.discrete() {
			continue
		}
		r.touched = r.touched[:0]
		for _, x := range p.order[splitter:p.end[splitter]] {
			r.Work += int64(len(r.graph.arcs[x]))
			for _, a := range r.graph.arcs[x] {
				c := p.cell[a.to]
				if p.end[c]-c == 1 {
					continue
				}
				r.count[a.to] += 1 << (a.shift & 63)
				if !r.marked[c] {
					r.marked[c], r.touched = true, append(r.touched, c)
				}
			}
		}
		slices.Sort(r.touched)
		for _, c := range r.touched {
			r.marked[c] = false
			r.split(p, c)
		}
	}
	r.queue = r.queue[:0]
}

// split divides a cell by count, ascending, and clears the counts. Unless the
// cell is waiting to split others, its largest part need not wait (Hopcroft).
func (r *refiner) split(p *partition, c int32) {
	end := p.end[c]
	r.Work += int64(end - c)
	r.sort(p.order[c:end])
	largest := c
	for first := c; first < end; {
		count, next := r.count[p.order[first]], first
		for ; next < end && r.count[p.order[next]] == count; next++ {
			p.cell[p.order[next]], r.count[p.order[next]] = first, 0
		}
		if p.end[first] = next; next-first > p.end[largest]-largest {
			largest = first
		}
		r.note(count*0x1000193 + uint64(first))
		first = next
	}
	if r.queued[c] {
		largest = c
	}
	for first := c; first < end; first = p.end[first] {
		if p.cells++; first != largest {
			r.enqueue(first)
		}
	}
	p.cells--
}

func (r *refiner) sort(vertices []int32) {
	if len(vertices) <= 16 {
		for i, x := range vertices {
			for ; i > 0 && r.count[vertices[i-1]] > r.count[x]; i-- {
				vertices[i] = vertices[i-1]
			}
			vertices[i] = x
		}
		return
	}
	// Most of a large cell is untouched, and needs no sorting.
	untouched := 0
	for i, x := range vertices {
		if r.count[x] == 0 {
			vertices[i], vertices[untouched] = vertices[untouched], x
			untouched++
		}
	}
	slices.SortFunc(vertices[untouched:], func(x, y int32) int { return cmp.Compare(r.count[x], r.count[y]) })
}

// Equitable returns the colour refinement of g: a number for each vertex, such
// that every automorphism keeps each vertex's number.
func Equitable(g *Graph) []int32 {
	var p partition
	new(refiner).start(g, &p)
	return p.cell
}
