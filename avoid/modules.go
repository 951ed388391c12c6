package avoid

import (
	"math/bits"
	"slices"

	"nofil/graphs"
	"nofil/internal/bitset"
)

func components(g *graphs.Graph) (all [][]int) {
	unseen := bitset.New(g.Vertices())
	unseen.Fill(g.Vertices())
	for start := unseen.First(); start >= 0; start = unseen.First() {
		component := []int{start}
		unseen.Remove(start)
		for i := 0; i < len(component); i++ {
			for y := unseen.FirstCommon(g.Neighbours(component[i])); y >= 0; y = unseen.FirstCommon(g.Neighbours(component[i])) {
				unseen.Remove(y)
				component = append(component, y)
			}
		}
		all = append(all, component)
	}
	return all
}

// maximalModules partitions a graph that is connected, and whose complement is
// too, into its largest proper modules: sets that no outside vertex tells apart
// (Gallai, 1967). Every automorphism permutes them.
func maximalModules(g *graphs.Graph) (all [][]int) {
	placed := bitset.New(g.Vertices())
	for v := range g.Vertices() {
		if placed.Has(v) {
			continue
		}
		module, outside := bitset.New(g.Vertices()), slices.Clone(placed)
		module.Add(v)
		for x := v + 1; x < g.Vertices(); x++ {
			if module.Has(x) || outside.Has(x) {
				continue
			}
			if larger := closure(g, module, v, x, outside); larger != nil {
				module = larger
			} else {
				outside.Add(x)
			}
		}
		for w, word := range module {
			placed[w] |= word
		}
		all = append(all, slices.Collect(module.All()))
	}
	return all
}

// closure returns the smallest module that holds a module of v and the vertex x,
// or nil if that is everything, as it is once it holds a vertex known to be outside.
func closure(g *graphs.Graph, module bitset.Set, v, x int, outside bitset.Set) bitset.Set {
	set, done := slices.Clone(module), slices.Clone(module)
	set.Add(x)
	for x >= 0 {
		done.Add(x)
		from := x
		x = -1
		for w := range set {
			if set[w] |= g.Neighbours(from)[w] ^ g.Neighbours(v)[w]; set[w]&outside[w] != 0 {
				return nil
			}
			if fresh := set[w] &^ done[w]; fresh != 0 {
				x = w<<6 + bits.TrailingZeros64(fresh)
			}
		}
	}
	if set.Count() == g.Vertices() {
		return nil
	}
	return set
}
