package sat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"nofil/verify"
)

// Judge believes no solver: it evaluates models, and has each refutation
// proved by gophersat and the proof checked by package verify.
type Judge struct {
	// Solver answers first. If it is nil, gini does.
	Solver Solver
	// Trust accepts refutations without proof.
	Trust bool
	// ProofDir, if set, keeps each refuted formula and its proof.
	ProofDir string
}

// Decide returns Unknown if ctx ends before the answer and its check do. The
// name is that of the files in ProofDir.
func (j Judge) Decide(ctx context.Context, f *Formula, name string) (Outcome, error) {
	if j.Solver == nil {
		j.Solver = Gini{}
	}
	outcome, err := Evaluate(ctx, j.Solver, f)
	if err != nil || outcome.Answer != Unsatisfiable || j.Trust {
		return outcome, err
	}
	if outcome.Proof == nil {
		if outcome, err = Evaluate(ctx, Child{}, f); err != nil || outcome.Answer == Unknown {
			return Outcome{}, err
		}
		if outcome.Answer == Satisfiable {
			return Outcome{}, fmt.Errorf("%w: the solver refuted %s, and gophersat found a model", verify.ErrFailed, name)
		}
	}
	if err := verify.Refutation(ctx, f.Literals, bytes.NewReader(outcome.Proof)); err != nil {
		if ended(ctx) {
			return Outcome{}, nil
		}
		return Outcome{}, fmt.Errorf("%w: %s: %w", verify.ErrFailed, name, err)
	}
	outcome.Checked = true
	return outcome, j.keep(f, outcome.Proof, name)
}

// Evaluate runs a solver and checks its model.
func Evaluate(ctx context.Context, s Solver, f *Formula) (Outcome, error) {
	outcome, err := s.Solve(ctx, f)
	if err == nil && outcome.Answer == Satisfiable && !f.SatisfiedBy(outcome.Model) {
		return Outcome{}, fmt.Errorf("%w: the solver's model leaves a clause false", verify.ErrFailed)
	}
	return outcome, err
}

func (j Judge) keep(f *Formula, proof []byte, name string) error {
	if j.ProofDir == "" {
		return nil
	}
	if err := os.MkdirAll(j.ProofDir, 0o777); err != nil {
		return err
	}
	stem := filepath.Join(j.ProofDir, name)
	return errors.Join(writeFile(stem+".cnf", f.WriteDIMACS), os.WriteFile(stem+".drup", proof, 0o666))
}
