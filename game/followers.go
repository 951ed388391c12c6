package game

import (
	"context"
	"encoding/binary"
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
	// The same moves in another order need no second labelling.
	byMoves := map[string]int{}
	var moves []byte
	for i := 0; i < len(all); i++ {
		f := all[i]
		if i > 0 && len(f.Played) > len(all[i-1].Played) {
			clear(byMoves)
		}
		for _, x := range f.Available {
			moves = appendSet(moves[:0], f.Played, x)
			to, met := byMoves[string(moves)]
			if !met {
				next, _ := f.Play(x) // an available point is a legal move
				var err error
				if to, err = classOf(next); err != nil {
					return nil, err
				}
				byMoves[string(moves)] = to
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

// appendSet appends bytes that name the moves and one more, in whatever order.
func appendSet(key []byte, played []int, x int) []byte {
	set := append(append(make([]int, 0, 64), played...), x)
	slices.Sort(set)
	for _, y := range set {
		key = binary.LittleEndian.AppendUint16(key, uint16(y))
	}
	return key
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
