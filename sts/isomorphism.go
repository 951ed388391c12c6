package sts

import (
	"context"
	"math/big"

	"nofil/internal/canon"
)

// paschAt counts the Pasch configurations, four blocks on six points, through
// each point. Each is a 4-cycle in the union of the blocks of x and of y, for
// the three pairs x, y that share none of its blocks.
func (t thirds) paschAt() []int {
	through := make([]int, t.points)
	for x := range t.points {
		for y := range x {
			cycles := 0
			for z := range t.points {
				if z != x && z != y && z != t.of(x, y) && t.of(y, t.of(x, z)) == t.of(x, t.of(y, z)) {
					cycles++
				}
			}
			through[x] += cycles / 4
			through[y] += cycles / 4
		}
	}
	return through
}

// Class describes a design up to isomorphism.
type Class struct {
	// Key is equal exactly for isomorphic designs, within one version of this package.
	Key           string
	Automorphisms *big.Int
	// Pasch is the number of Pasch configurations of a Steiner triple system.
	Pasch int
	// Number is the standard number of an STS(15), from 1 to 80, and else 0.
	Number int
}

// Classifier classifies one design after another, reusing its memory.
type Classifier struct {
	graph    canon.Graph
	labeller canon.Labeller
}

// Classify returns the class of d. The only error is that of ctx.
func (c *Classifier) Classify(ctx context.Context, d *Design) (Class, error) {
	var class Class
	c.graph.SetHypergraph(d.Points, d.Blocks)
	if t, err := d.steiner(); err == nil {
		// Refinement alone cannot tell the points of a Steiner system apart.
		through := t.paschAt()
		copy(c.graph.Colours, through)
		for _, n := range through {
			class.Pasch += n
		}
		class.Pasch /= 6
		class.Number = standardNumber(through)
	}
	if _, err := c.labeller.Label(ctx, &c.graph); err != nil {
		return Class{}, err
	}
	class.Key, class.Automorphisms = string(c.labeller.AppendKey(nil)), c.labeller.GroupOrder()
	return class, nil
}
