package avoid

import (
	"context"
	"slices"

	"nofil/graphs"
	"nofil/internal/bitset"
	"nofil/internal/canon"
)

// pattern is a forbidden graph, prepared for finding its copies.
type pattern struct {
	// vertices counts its isolated vertices too, for which a host needs only room.
	vertices int
	// shape numbers each vertex, where it can, after one of its neighbours.
	shape *graphs.Graph
	// after[x] lists earlier vertices whose images must be smaller than that of x.
	// This leaves one embedding of each copy (Grochow and Kellis, 2007).
	after [][]int
}

func newPattern(ctx context.Context, f *graphs.Graph) (*pattern, error) {
	shape := withoutIsolated(f)
	p := &pattern{vertices: f.Vertices(), shape: shape.Induced(slices.Concat(components(shape)...)), after: make([][]int, shape.Vertices())}
	var input canon.Graph
	var labeller canon.Labeller
	input.SetSimple(p.shape)
	for x := range p.after {
		if _, err := labeller.Label(ctx, &input); err != nil || len(labeller.Generators()) == 0 {
			return p, err
		}
		for y := x + 1; y < len(p.after); y++ {
			if labeller.Orbit(y) == x {
				p.after[y] = append(p.after[y], x)
			}
		}
		input.Colours[x] = x + 1
	}
	return p, nil
}

// eachCopy calls visit with the edges of each copy in the host, valid for the
// call only, until visit returns false or ctx ends.
func (p *pattern) eachCopy(ctx context.Context, host *graphs.Graph, visit func([]Edge) bool) error {
	if p.vertices > host.Vertices() || p.shape.Edges() > host.Edges() {
		return nil
	}
	image, unused := make([]int, p.shape.Vertices()), bitset.New(host.Vertices())
	unused.Fill(host.Vertices())
	var edges []Edge
	var place func(x int) bool
	place = func(x int) bool {
		if x == len(image) {
			return visit(edges)
		}
		candidates, least, before := slices.Clone(unused), 0, len(edges)
		for y := range p.shape.Neighbours(x).All() {
			for w := 0; y < x && w < len(candidates); w++ {
				candidates[w] &= host.Neighbours(image[y])[w]
			}
		}
		for _, y := range p.after[x] {
			least = max(least, image[y])
		}
		for target := range candidates.All() {
			if target < least || host.Degree(target) < p.shape.Degree(x) {
				continue
			}
			image[x], edges = target, edges[:before]
			for y := range p.shape.Neighbours(x).All() {
				if y < x {
					edges = append(edges, edge(image[y], target))
				}
			}
			unused.Remove(target)
			more := ctx.Err() == nil && place(x+1)
			if unused.Add(target); !more {
				return false
			}
		}
		return true
	}
	place(0)
	return ctx.Err()
}

func (p *pattern) occursIn(ctx context.Context, host *graphs.Graph) (found bool, _ error) {
	err := p.eachCopy(ctx, host, func([]Edge) bool { found = true; return false })
	return found, err
}

const maxCopies = 1 << 20

// copies returns each copy as the numbers of its edges in the host's EdgeList.
func (p *pattern) copies(ctx context.Context, host *graphs.Graph) (all [][]int32, err error) {
	n := host.Vertices()
	number := make([]int32, n*n)
	for i, e := range host.EdgeList() {
		number[e[0]*n+e[1]] = int32(i)
	}
	fits := true
	err = p.eachCopy(ctx, host, func(edges []Edge) bool {
		numbers := make([]int32, len(edges))
		for i, e := range edges {
			numbers[i] = number[e[0]*n+e[1]]
		}
		all = append(all, numbers)
		fits = len(all) <= maxCopies && len(all)*len(edges) <= 32*maxCopies
		return fits
	})
	if !fits {
		return nil, ErrTooLarge
	}
	return all, err
}
