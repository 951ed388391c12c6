package solve_test

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/graph/graphs/gen"
	"gonum.org/v1/gonum/graph/simple"

	"nofil/graphs"
	"nofil/solve"
)

func ExampleEmbed() {
	g, _ := graphs.Parse("path:3+complete:1")
	r, err := solve.Embed(context.Background(), g, solve.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Status, r.Order, len(r.Blocks), r.Grundy)
	// Output: minimal 19 57 3
}

func ExampleEmbed_gonum() {
	g := simple.NewUndirectedGraph()
	gen.Cycle(g, gen.IDRange{First: 1, Last: 10})
	r, _ := solve.Embed(context.Background(), g, solve.Options{})
	fmt.Println(r.Order, "and not", r.Lemma7Order, "because of", r.Excluded[0].Reason)
	// Output: 31 and not 25 because of parity
}

func ExampleSolver_Spectrum() {
	g, _ := graphs.Parse("cycle:4")
	solver, _ := solve.NewSolver(solve.Options{})
	for r := range solver.Spectrum(context.Background(), g, 19) {
		fmt.Println(r.Order, r.Status)
	}
	// Output:
	// 7 minimal
	// 9 impossible
	// 13 embedded
	// 15 impossible
	// 19 embedded
}
