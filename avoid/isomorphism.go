// Package avoid solves the graph avoidance games of Harary, Slany and Verbitsky
// ("A symmetric strategy in graph avoidance games"). In AVOID(G, F) the first
// player colours edges of G red and the second blue, and whoever first makes a
// copy of F in their own colour loses. docs/avoidance.md has the methods.
package avoid

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/graph"

	"nofil/graphs"
	"nofil/internal/canon"
)

// Edge is a pair of vertices, the smaller first.
type Edge = [2]int

func edge(x, y int) Edge { return Edge{min(x, y), max(x, y)} }

// labeller labels graphs without colours.
type labeller struct {
	input canon.Graph
	canon.Labeller
}

// form returns a key that is equal exactly for isomorphic graphs, and the
// vertices in canonical order.
func (l *labeller) form(ctx context.Context, g *graphs.Graph) (key string, order []int, _ error) {
	l.input.SetSimple(g)
	canonical, err := l.Label(ctx, &l.input)
	if err != nil {
		return "", nil, err
	}
	for _, x := range canonical {
		order = append(order, int(x))
	}
	return string(l.AppendKey(nil)), order, nil
}

// CheckInvolution returns nil if phi is an automorphism of order 2 that fixes no
// edge, and otherwise what is wrong. It works from the definition.
func CheckInvolution(g *graphs.Graph, phi []int) error {
	if len(phi) != g.Vertices() {
		return fmt.Errorf("it has %d entries for %d vertices", len(phi), g.Vertices())
	}
	moves := false
	for x, y := range phi {
		if y < 0 || y >= len(phi) || phi[y] != x {
			return fmt.Errorf("it does not take vertex %d back to itself", x)
		}
		moves = moves || x != y
	}
	for x, y := range g.AllEdges() {
		if !g.Adjacent(phi[x], phi[y]) || edge(phi[x], phi[y]) == edge(x, y) {
			return fmt.Errorf("it does not take the edge %d–%d to another edge", x, y)
		}
	}
	if !moves {
		return errors.New("it is the identity")
	}
	return nil
}

// Transport carries an involution of a graph over to a relabelled copy, which is
// the paper's problem PAR.
func Transport(ctx context.Context, original, relabelled graph.Undirected, phi []int) ([]int, error) {
	g, err := graphs.From(original)
	if err != nil {
		return nil, err
	}
	h, err := graphs.From(relabelled)
	if err != nil {
		return nil, err
	}
	if err := CheckInvolution(g, phi); err != nil {
		return nil, fmt.Errorf("that is no involution without a fixed edge: %w", err)
	}
	var l labeller
	gKey, gOrder, gErr := l.form(ctx, g)
	hKey, hOrder, hErr := l.form(ctx, h)
	if gErr != nil || hErr != nil {
		return nil, ctx.Err()
	}
	if gKey != hKey {
		return nil, errors.New("the two graphs are not isomorphic")
	}
	image, carried := make([]int, len(phi)), make([]int, len(phi))
	for i, x := range gOrder {
		image[x] = hOrder[i]
	}
	for x, y := range phi {
		carried[image[x]] = image[y]
	}
	return carried, CheckInvolution(h, carried)
}
