package verify

import (
	"math/bits"
	"slices"
)

const (
	// denseVertices is the most for which every subset gets a table entry.
	denseVertices = 12
	// moveBudget bounds the work on one game. It counts moves and not time,
	// so that the outcome is the same on every machine.
	moveBudget = 100_000
)

// nimSearch is a plain memoised mex over sets of available vertices. Positions
// too large for the dense table are first split into components.
type nimSearch struct {
	// takes[x] is what playing x makes unavailable at once, x included.
	takes  [64]uint64
	dense  []uint8 // value + 1
	sparse map[uint64]uint8
	moves  int
}

// kayles returns the nim-value of Node Kayles, reading only the graph.
func (s *nimSearch) kayles(g Graph) int {
	n := g.Vertices()
	if n > len(s.takes) {
		return NoValue
	}
	for x := range n {
		s.takes[x] = 1 << x
		for y := range x {
			var edge uint64
			if g.Adjacent(x, y) {
				edge = 1
			}
			s.takes[x] |= edge << y
			s.takes[y] |= edge << x
		}
	}
	return s.solve(n)
}

// nofil returns the nim-value of the position, reading only the blocks and the
// moves. Playing x takes the third point of x's block with each played point.
// Later moves add nothing to that: no block is wholly available, so the third
// point of two available ones is played or unplayable already.
func (s *nimSearch) nofil(third func(x, y int) int, w Witness) int {
	var small [64]uint64
	bit := small[:]
	if w.Order > len(small) {
		bit = make([]uint64, w.Order)
	}
	// Numbering the points backwards makes this search take another course than that on the graph.
	n := len(w.Available)
	for i, x := range w.Available {
		bit[x] = 1 << (n - 1 - i)
	}
	for i, x := range w.Available {
		takes := bit[x]
		for _, move := range w.Played {
			takes |= bit[third(x, move)]
		}
		s.takes[n-1-i] = takes
	}
	return s.solve(n)
}

func (s *nimSearch) solve(n int) int {
	all := ^(^uint64(0) << n)
	if n <= denseVertices {
		s.dense = slices.Grow(s.dense[:0], 1<<n)[:1<<n]
		clear(s.dense)
		return int(s.small(all))
	}
	if s.sparse == nil {
		s.sparse = map[uint64]uint8{}
	}
	clear(s.sparse)
	s.moves = 0
	if value := s.sum(all); s.moves <= moveBudget {
		return int(value)
	}
	return NoValue
}

func (s *nimSearch) small(position uint64) uint8 {
	var seen uint64
	for rest := position; rest != 0; rest &= rest - 1 {
		next := position &^ s.takes[bits.TrailingZeros64(rest)&63]
		known := s.dense[next]
		if known == 0 {
			known = s.small(next) + 1
		}
		seen |= 1 << ((known - 1) & 63)
	}
	value := uint8(bits.TrailingZeros64(^seen))
	s.dense[position] = value + 1
	return value
}

// sum is the nim-sum of the position's components.
func (s *nimSearch) sum(position uint64) (value uint8) {
	for position != 0 {
		var component uint64
		for fresh := position & -position; fresh != 0; fresh &^= component {
			x := bits.TrailingZeros64(fresh)
			component |= 1 << x
			fresh |= s.takes[x&63] & position
		}
		position &^= component
		value ^= s.connected(component)
	}
	return value
}

func (s *nimSearch) connected(position uint64) uint8 {
	if bits.OnesCount64(position) <= 2 {
		return 1
	}
	value, known := s.sparse[position]
	if known {
		return value
	}
	var seen uint64
	for rest := position; rest != 0 && s.moves <= moveBudget; rest &= rest - 1 {
		s.moves++
		seen |= 1 << s.sum(position&^s.takes[bits.TrailingZeros64(rest)&63])
	}
	value = uint8(bits.TrailingZeros64(^seen))
	s.sparse[position] = value
	return value
}
