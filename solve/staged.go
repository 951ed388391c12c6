package solve

import (
	"context"
	"time"

	"nofil/bounds"
	"nofil/encode"
	"nofil/internal/sat"
	"nofil/sts"
)

// solveInStages makes one attempt at a witness by SAT alone. It returns nil if a
// stage has no model or takes too long.
func (s *Solver) solveInStages(ctx context.Context, split bounds.Split, attempt int, slice time.Duration) ([]sts.Block, error) {
	stages, err := encode.NewStages(s.graph, split, s.options.Seed, uint64(attempt))
	if err != nil {
		return nil, err
	}
	for e := stages.Next(); e != nil; e = stages.Next() {
		outcome, err := s.solveStage(ctx, &e.Formula, attempt, slice)
		if err != nil || outcome.Answer != sat.Satisfiable {
			return nil, err
		}
		stages.Fix(e.Blocks(outcome.Model))
	}
	return stages.Blocks, nil
}

func (s *Solver) solveStage(ctx context.Context, f *sat.Formula, attempt int, slice time.Duration) (sat.Outcome, error) {
	// Counting gini's work keeps the witness the same on every machine. A tick
	// must be able to assign every variable, so large formulas go by the clock.
	if _, inProcess := s.judge.Solver.(sat.Gini); inProcess && f.Variables < 15_000 {
		return sat.Evaluate(ctx, sat.Gini{Ticks: (2 + f.Variables/20) * (1 + attempt/8)}, f)
	}
	ctx, cancel := context.WithTimeout(ctx, slice)
	defer cancel()
	return sat.Evaluate(ctx, s.judge.Solver, f)
}
