package solve

import (
	"context"
	"fmt"
	"time"

	"nofil/bounds"
	"nofil/encode"
	"nofil/internal/clock"
	"nofil/internal/sat"
	"nofil/sts"
)

// verdict is SAT's answer about a split. The zero value decides nothing.
type verdict struct {
	refutation  *Exclusion
	satisfiable bool
	blocks      []sts.Block
}

// ask decides the formula of the rung Incidence or SAT, within the slice of
// time if that is not 0.
func (s *Solver) ask(ctx context.Context, split bounds.Split, rung bounds.Reason, slice time.Duration) (verdict, error) {
	var e *encode.Encoding
	var err error
	if rung == bounds.Incidence {
		e, err = encode.Incidence(s.graph, split)
	} else {
		e, err = encode.Strong(s.graph, split, true)
	}
	if err != nil {
		return verdict{}, err
	}
	ctx, cancel := clock.Within(ctx, slice)
	defer cancel()
	name := fmt.Sprintf("%s-v%d-p%d-%s", s.graph.Digest(), split.Order, split.Played, rung)
	outcome, err := s.judge.Decide(ctx, &e.Formula, name)
	switch {
	case err != nil || outcome.Answer == sat.Unknown:
		return verdict{}, err
	case outcome.Answer == sat.Satisfiable:
		return verdict{satisfiable: true, blocks: e.Blocks(outcome.Model)}, nil
	case outcome.Checked:
		return verdict{refutation: &Exclusion{split, rung, Checked}}, nil
	}
	return verdict{refutation: &Exclusion{split, rung, Claimed}}, nil
}
