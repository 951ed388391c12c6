package game

import (
	"context"
	"fmt"
	"slices"

	"nofil/internal/canon"
)

// Follower is an isomorphism class of available hypergraphs that play reaches.
type Follower struct {
	// Position is one that the fewest moves reach.
	*Position
	Grundy int
	// Key is equal exactly for isomorphic followers, of whatever design.
	Key string
	// Options lists the classes that one move reaches.
	Options []Move
}

// Move leads to a follower, by any of the points.
type Move struct {
	Points []int
	// To is an index into the list of followers.
	To int
}

// Followers returns the game from a position, modulo isomorphism: the position
// first, and then by the number of moves. It refuses to hold more than limit.
func Followers(ctx context.Context, start *Position, limit int) ([]*Follower, error) {
	var graph canon.Graph
	var labeller canon.Labeller
	var key []byte
	var all []*Follower
	index := map[string]int{}
	classOf := func(p *Position) (int, error) {
		p.withoutRepeats().asGraph(&graph)
		if _, err := labeller.Label(ctx, &graph); err != nil {
			return 0, err
		}
		key = labeller.AppendKey(key[:0])
		i, known := index[string(key)]
		if !known {
			if i = len(all); i == limit {
				return 0, fmt.Errorf("play reaches more than %d different positions, which is the limit", limit)
			}
			all = append(all, &Follower{Position: p, Key: string(key), Grundy: -1})
			index[all[i].Key] = i
		}
		return i, ctx.Err()
	}
	if _, err := classOf(start); err != nil {
		return nil, err
	}
	for i := 0; i < len(all); i++ {
		f := all[i]
		for _, x := range f.Available {
			next, _ := f.Play(x) // an available point is a legal move
			to, err := classOf(next)
			if err != nil {
				return nil, err
			}
			if j := slices.IndexFunc(f.Options, func(m Move) bool { return m.To == to }); j >= 0 {
				f.Options[j].Points = append(f.Options[j].Points, x)
			} else {
				f.Options = append(f.Options, Move{[]int{x}, to})
			}
		}
	}
	grundy(all, 0)
	return all, nil
}

func grundy(all []*Follower, i int) int {
	if f := all[i]; f.Grundy < 0 {
		var values []int
		for _, move := range f.Options {
			values = append(values, grundy(all, move.To))
		}
		for f.Grundy = 0; slices.Contains(values, f.Grundy); {
			f.Grundy++
		}
	}
	return all[i].Grundy
}

// withoutRepeats returns the shape with each block once. Blocks that share two
// points can shrink to the same set.
func (p *Position) withoutRepeats() *hypergraph {
	h := &hypergraph{points: p.shape.points}
	for _, block := range p.Blocks() {
		for _, x := range block {
			i, _ := slices.BinarySearch(p.Available, x)
			h.members = append(h.members, uint16(i))
		}
		h.endBlock()
	}
	return h
}
