package bounds

// Theorem8 reports whether v, admissible or not, meets the bound of the paper's
// Equation 11, for a graph with a vertex or more. The theorem's cases only say
// which of four bounds is the largest, so all four are tested.
//
// It names why an order fails, and never refutes one by itself: it follows
// from the block counts, which Allows tests directly.
func (z Size) Theorem8(v int) bool {
	a, e, order := int64(z.Vertices), int64(z.Edges), int64(v)
	if a*order < a*(a-1)+4*e || order < 2*a-1 || order < a+3 {
		return false
	}
	// v ≥ 2a + 2 − 4e/a + √(8a + 1 − 32e/a), multiplied by a. Where the root
	// is not real, the inequality that it solves always holds.
	slack, radicand := a*(order-2*a-2)+4*e, a*(a*(8*a+1)-32*e)
	return radicand < 0 || slack >= 0 && slack*slack >= radicand
}
