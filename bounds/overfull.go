package bounds

import (
	"context"
	"slices"

	"nofil/graphs"
	"nofil/internal/bitset"
)

// overfull returns an odd set S of vertices with more than Δ(|S|−1)/2 edges,
// or nil if there is none or ctx ends.
//
// Join a new root to each vertex x by Δ − d(x) edges. Then S is overfull
// exactly if it is odd and fewer than Δ edges leave it. A smallest odd cut is
// among the cuts of a Gomory–Hu tree (Padberg and Rao, 1982), which is built
// here by Gusfield's method (1990).
func overfull(ctx context.Context, g *graphs.Graph, delta int) []int {
	n := g.Vertices()
	net := newNetwork(g, delta)
	root := n
	parent, weight := slices.Repeat([]int{root}, n+1), make([]int, n+1)
	for s := range n {
		if ctx.Err() != nil {
			return nil
		}
		t := parent[s]
		flow, side := net.minCut(s, t, delta)
		weight[s] = flow
		for x := range side.All() {
			if x != s && x != root && parent[x] == t {
				parent[x] = s
			}
		}
		if t != root && side.Has(parent[t]) {
			parent[s], parent[t] = parent[t], s
			weight[s], weight[t] = weight[t], flow
		}
	}
	below := make([][]int, n)
	for x := range n {
		for above := x; above != root; above = parent[above] {
			if weight[above] < delta {
				below[above] = append(below[above], x)
			}
		}
	}
	if i := slices.IndexFunc(below, func(set []int) bool { return len(set)%2 == 1 }); i >= 0 {
		return below[i]
	}
	return nil
}

// network holds residual capacities, and as bits where they are positive.
type network struct {
	nodes    int
	capacity []int16
	open     bitset.Rows
	unseen   bitset.Set
	from     []int
	queue    []int
	// pushed logs the arcs of the current flow, to undo it.
	pushed [][2]int
}

func newNetwork(g *graphs.Graph, delta int) *network {
	nodes := g.Vertices() + 1
	net := &network{nodes: nodes, capacity: make([]int16, nodes*nodes), unseen: bitset.New(nodes), from: make([]int, nodes)}
	net.open.Reset(nodes, nodes)
	for x := range g.Vertices() {
		for y := range g.Neighbours(x).All() {
			net.change(x, y, 1)
		}
		net.change(x, nodes-1, int16(delta-g.Degree(x)))
		net.change(nodes-1, x, int16(delta-g.Degree(x)))
	}
	return net
}

func (net *network) change(x, y int, by int16) {
	before := net.capacity[x*net.nodes+y]
	net.capacity[x*net.nodes+y] += by
	if (before > 0) != (before+by > 0) {
		net.open.Flip(x, y)
	}
}

// minCut returns the value of a smallest cut between s, whose degree is given,
// and t, with the side that holds s.
func (net *network) minCut(s, t, degree int) (flow int, side bitset.Set) {
	for flow < degree && net.augment(s, t) {
		flow++
	}
	side = bitset.New(net.nodes)
	side.Add(s)
	if flow < degree {
		for _, x := range net.queue {
			side.Add(x)
		}
	}
	for _, arc := range net.pushed {
		net.change(arc[0], arc[1], 1)
		net.change(arc[1], arc[0], -1)
	}
	net.pushed = net.pushed[:0]
	return flow, side
}

// augment pushes one unit along a shortest path. If there is none, it leaves
// the nodes that s reaches in the queue.
func (net *network) augment(s, t int) bool {
	net.unseen.Fill(net.nodes)
	net.unseen.Remove(s)
	net.queue = append(net.queue[:0], s)
	last := s
	for head := 0; !net.open.Has(last, t); {
		if last = net.open.Row(net.queue[head]).FirstCommon(net.unseen); last >= 0 {
			net.unseen.Remove(last)
			net.from[last] = net.queue[head]
			net.queue = append(net.queue, last)
		} else if last, head = s, head+1; head == len(net.queue) {
			return false
		}
	}
	net.from[t] = last
	for y := t; y != s; y = net.from[y] {
		net.change(net.from[y], y, -1)
		net.change(y, net.from[y], 1)
		net.pushed = append(net.pushed, [2]int{net.from[y], y})
	}
	return true
}
