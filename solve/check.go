package solve

import (
	"context"
	"fmt"
	"slices"

	"nofil/game"
	"nofil/sts"
	"nofil/verify"
)

// check verifies a witness and returns its nim-value. Where the verifier's plain
// search gives none, the game engine tries, with a budget that is a multiple of
// about 25 milliseconds and the cost of writing the blocks. The budget counts
// work and not time, so the outcome is the same on every machine.
func (s *Solver) check(ctx context.Context, w verify.Witness, effort int64) (int, error) {
	grundy, err := s.checker.Embedding(s.graph, w)
	if err != nil || grundy != NoValue || effort == 0 {
		return grundy, err
	}
	if s.games == nil {
		s.games = game.NewEngine(game.Options{Memory: 256 << 20})
	}
	if effort == 1 {
		// A search must not lose its nim-value to the clock, and is short anyway.
		ctx = context.WithoutCancel(ctx)
	}
	s.games.Restart(effort * int64(1_000_000+4*len(w.Blocks)))
	onGraph, _ := game.Kayles(s.graph) // the graph has passed graphs.From
	kayles, err := s.games.Value(ctx, onGraph)
	if err != nil {
		return NoValue, nil //nolint:nilerr // too costly, which is no fault
	}
	position, err := game.Start(liveBlocks(w)).Play(w.Played...)
	if err != nil {
		return NoValue, err
	}
	nofil, err := s.games.Value(ctx, position)
	if err != nil {
		return NoValue, nil //nolint:nilerr // as above
	}
	if nofil != kayles {
		return NoValue, fmt.Errorf("the position has nim-value %d and Node Kayles on the graph has %d", nofil, kayles)
	}
	return nofil, nil
}

// liveBlocks leaves out the blocks that can play no part: those with an
// unplayable point, unless they are what makes it unplayable.
func liveBlocks(w verify.Witness) *sts.Design {
	weight := make([]int, w.Order)
	for _, x := range w.Available {
		weight[x] = 2
	}
	for _, x := range w.Played {
		weight[x] = 3
	}
	d := &sts.Design{Points: w.Order}
	for i, b := range w.Blocks {
		if weight[b[0]]+weight[b[1]]+weight[b[2]] >= 6 {
			d.Blocks = append(d.Blocks, slices.Clip(w.Blocks[i][:]))
		}
	}
	return d
}
