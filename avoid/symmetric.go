package avoid

import (
	"context"
	"iter"
	"math/bits"

	"gonum.org/v1/gonum/graph"

	"nofil/graphs"
)

// Break is the first player's strategy against symmetry: a move, and how to go
// on after each reply that keeps red and blue isomorphic.
type Break struct {
	Move Edge `json:"move"`
	// Replies is empty if there is no such reply. It starts with one that holds
	// out longest.
	Replies []Reply `json:"replies"`
}

// Reply is a move of the second player, and the first player's answer.
type Reply struct {
	Move Edge   `json:"move"`
	Then *Break `json:"then"`
}

// Symmetry says whether the second player can keep red and blue isomorphic after
// every round, which is the class C_sym.
type Symmetry struct {
	// Round is the first round in which the first player can force a break, or 0
	// if the graph is in C_sym.
	Round int
	// Break is a strategy that does so, against the best replies or all of them.
	Break *Break
}

// Symmetric decides C_sym by search alone; a graph with an Involution is in it
// without any. With allReplies the strategy covers every reply up to
// isomorphism. If ctx ends, or the error is ErrTooLarge, it is undecided.
func Symmetric(ctx context.Context, source graph.Undirected, allReplies bool) (Symmetry, error) {
	g, err := graphs.From(source)
	if err != nil {
		return Symmetry{}, err
	}
	b, err := newBoard(g)
	if err != nil {
		return Symmetry{}, err
	}
	m := &mimic{board: b, ctx: ctx, shapes: map[uint64]string{}, known: map[string][2]int8{}}
	round := m.firstBreak(colouring{}, g.Edges()/2)
	if round == 0 || ctx.Err() != nil {
		return Symmetry{}, ctx.Err()
	}
	strategy := m.strategy(colouring{}, round, allReplies)
	return Symmetry{round, strategy}, ctx.Err()
}

// mimic searches the game in which blue must stay isomorphic to red.
type mimic struct {
	*board
	ctx context.Context //nolint:containedctx // lives for one question
	// shapes caches the canonical form of sets of edges.
	shapes map[uint64]string
	// known holds the most rounds that blue is known to last from a colouring,
	// and the fewest that it is known not to.
	known map[string][2]int8
}

func (m *mimic) shape(set uint64) string {
	shape, cached := m.shapes[set]
	if !cached {
		if len(m.shapes) >= tableEntries/4 {
			clear(m.shapes)
		}
		shape = string(m.label(set))
		m.shapes[set] = shape
	}
	return shape
}

// degreePrint is equal for sets with the same degrees, and spares most labellings.
func (m *mimic) degreePrint(set uint64) (sum uint64) {
	var degree [2 * MaxEdges]uint8
	for ; set != 0; set &= set - 1 {
		for _, x := range m.edges[bits.TrailingZeros64(set)] {
			sum += 1 << (4 * (degree[m.vertexOf[x]] & 15))
			degree[m.vertexOf[x]]++
		}
	}
	return sum
}

// replies yields the blue edges that restore the symmetry.
func (m *mimic) replies(c colouring) iter.Seq[int] {
	return func(yield func(int) bool) {
		degrees := m.degreePrint(c[Red])
		for free := m.free(c); free != 0; free &= free - 1 {
			blue := c[Blue] | free&-free
			if m.degreePrint(blue) == degrees && m.shape(blue) == m.shape(c[Red]) && !yield(bits.TrailingZeros64(free)) {
				return
			}
		}
	}
}

// firstBreak returns the round, counted from c, in which red can first force a
// break, or 0 if that is not within the given rounds.
func (m *mimic) firstBreak(c colouring, rounds int) int {
	for round := 1; round <= rounds && m.ctx.Err() == nil; round++ {
		if m.breaks(c, round) {
			return round
		}
	}
	return 0
}

func (m *mimic) breaks(c colouring, rounds int) bool {
	if rounds == 0 || m.ctx.Err() != nil {
		return false
	}
	key := string(m.key(c))
	known, seen := m.known[key]
	if !seen {
		known[1] = MaxEdges
	}
	if int8(rounds) <= known[0] || int8(rounds) >= known[1] {
		return int8(rounds) >= known[1]
	}
	broken := m.breakingMove(c, rounds) >= 0
	if broken {
		known[1] = int8(rounds)
	} else {
		known[0] = int8(rounds)
	}
	remember(m.known, key, known)
	return broken
}

func (m *mimic) breakingMove(c colouring, rounds int) int {
moves:
	for free := m.free(c); free != 0; free &= free - 1 {
		next := c.with(int(Red), bits.TrailingZeros64(free))
		for reply := range m.replies(next) {
			if !m.breaks(next.with(int(Blue), reply), rounds-1) {
				continue moves
			}
		}
		return bits.TrailingZeros64(free)
	}
	return -1
}

// strategy returns the quickest break from c, which takes the given rounds.
func (m *mimic) strategy(c colouring, rounds int, allReplies bool) *Break {
	move := m.breakingMove(c, rounds)
	if move < 0 { // the context has ended
		return nil
	}
	c = c.with(int(Red), move)
	plan, seen := &Break{Move: m.edges[move], Replies: []Reply{}}, map[string]bool{}
	for lasts := rounds - 1; lasts > 0; lasts-- {
		for reply := range m.replies(c) {
			next := c.with(int(Blue), reply)
			if key := string(m.key(next)); !seen[key] && m.firstBreak(next, lasts) == lasts {
				seen[key], plan.Replies = true, append(plan.Replies, Reply{m.edges[reply], m.strategy(next, lasts, allReplies)})
				if !allReplies {
					return plan
				}
			}
		}
	}
	return plan
}
