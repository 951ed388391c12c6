package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"nofil/bounds"
	"nofil/internal/clock"
	"nofil/sts"
	"nofil/verify"
)

// ErrInterrupted reports an audit that ran out of time. It says nothing about
// the claim.
var ErrInterrupted = errors.New("the check could not be finished")

// Auditor checks results that come from elsewhere, reusing its memory.
type Auditor struct {
	solver  *Solver
	counter verify.Counter
}

// NewAuditor returns an auditor. Of the options it uses those for SAT and the
// time limit.
func NewAuditor(options Options) (*Auditor, error) {
	s, err := NewSolver(options)
	return &Auditor{solver: s}, err
}

// Audit checks the witness and derives the lower bound again: counting both by
// package bounds and by package verify, and SAT with a checked proof. A witness
// that was left out is searched for anew. A false claim gives an error that
// wraps ErrVerification and names the first thing wrong.
func (a *Auditor) Audit(ctx context.Context, claim *Result) error {
	s := a.solver
	if err := s.reset(claim.Graph); err != nil {
		return err
	}
	ctx, cancel := clock.Within(ctx, s.options.Timeout)
	defer cancel()
	a.counter.Reset(s.graph)
	for side, index := range claim.Indices {
		if index.Class == bounds.Undecided {
			s.ladder.Indices[side].Class = bounds.Undecided
		}
	}
	for _, check := range []func(context.Context, *Result) error{a.shape, a.witness, a.exclusions, a.lowerBound, a.colourings} {
		err := cmp.Or(s.ladder.Err(), check(ctx, claim))
		if err != nil && (ctx.Err() != nil || a.gaveUpOnColouring(claim)) {
			return ErrInterrupted
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// gaveUpOnColouring reports whether SAT ran out of time on a chromatic index that
// the claim has settled.
func (a *Auditor) gaveUpOnColouring(claim *Result) bool {
	for side, index := range a.solver.ladder.Indices {
		if index.Class == bounds.Undecided && claim.Indices[side].Class != bounds.Undecided {
			return true
		}
	}
	return false
}

func wrong(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrVerification, fmt.Sprintf(format, args...))
}

func inRange(order int) bool { return sts.Admissible(order) && order <= MaxOrder }

func (a *Auditor) shape(_ context.Context, r *Result) error {
	claimsWitness := r.Status == Minimal || r.Status == Embedded
	switch {
	case !claimsWitness && r.Status != Impossible && r.Status != Undecided:
		return wrong("the status %q is unknown", r.Status)
	case !inRange(r.Order) && (r.Order != 0 || r.Status != Undecided):
		return wrong("order %d is not an admissible order up to %d", r.Order, MaxOrder)
	case !inRange(r.LowerBound):
		return wrong("the lower bound %d is not an admissible order up to %d", r.LowerBound, MaxOrder)
	case r.Status == Minimal && r.LowerBound != r.Order, claimsWitness && r.LowerBound > r.Order:
		return wrong("the status is %s at order %d, but the lower bound is %d", r.Status, r.Order, r.LowerBound)
	case !claimsWitness && (hasWitness(r) || r.Grundy != NoValue):
		return wrong("the status is %s, but there is a witness or its nim-value", r.Status)
	}
	return nil
}

func hasWitness(r *Result) bool { return r.Blocks != nil || r.Played != nil || r.Available != nil }

func (a *Auditor) witness(ctx context.Context, r *Result) error {
	if r.Status != Minimal && r.Status != Embedded {
		return nil
	}
	s := a.solver
	witness := r.Witness()
	if !hasWitness(r) {
		l := s.level(ctx, levelIndex(r.Order))
		if err := s.settle(ctx, l); err != nil {
			return err
		}
		if !l.embedded && len(l.open) > 0 {
			return ErrInterrupted
		}
		if !l.embedded {
			return wrong("the graph has no embedding at order %d", r.Order)
		}
		// What the search refuted on its way is not for the claim to list.
		witness, s.levels = s.result.Witness(), s.levels[:levelIndex(r.Order)]
		if s.result.Grundy != NoValue {
			return sameGrundy(r.Grundy, s.result.Grundy)
		}
	}
	grundy, err := s.check(ctx, witness, auditEffort(r))
	if err != nil {
		return wrong("%v", err)
	}
	return sameGrundy(r.Grundy, grundy)
}

// auditEffort lets the audit confirm a nim-value that another version, with
// another engine, found within its budget.
func auditEffort(r *Result) int64 {
	if r.Grundy == NoValue {
		return 0
	}
	return 1000
}

func sameGrundy(claimed, computed int) error {
	switch {
	case claimed == NoValue || claimed == computed:
		return nil
	case computed == NoValue:
		return wrong("the nim-value %d cannot be confirmed", claimed)
	}
	return wrong("the nim-value is %d, not %d", computed, claimed)
}

// exclusions checks that what is listed is true.
func (a *Auditor) exclusions(ctx context.Context, r *Result) error {
	s := a.solver
	for i, x := range r.Excluded {
		if !inRange(x.Order) || x.Played < 0 || x.Played > x.Order {
			return wrong("(%d, %d) is excluded, and is no split", x.Order, x.Played)
		}
		if i > 0 && compareSplits(r.Excluded[i-1], x.Split) >= 0 {
			return wrong("the excluded split (%d, %d) is repeated or out of order", x.Order, x.Played)
		}
		rung := s.ladder.Check(ctx, x.Split)
		bySAT := rung == bounds.Survives && (x.Reason == bounds.Incidence || x.Reason == bounds.SAT)
		switch {
		case !bySAT && (rung != x.Reason || rung == bounds.Survives || rung == bounds.Lemma7):
			return wrong("split (%d, %d) is excluded by %q, but the rungs give %q", x.Order, x.Played, x.Reason, cmp.Or(rung, "no refutation"))
		case bySAT != (x.Proof == Checked || x.Proof == Claimed), !bySAT && x.Proof != "":
			return wrong("split (%d, %d) is excluded by %s, for which the proof cannot be %q", x.Order, x.Played, x.Reason, x.Proof)
		case !bySAT:
			continue
		}
		verdict, err := s.ask(ctx, x.Split, x.Reason, 0)
		switch {
		case err != nil:
			return err
		case verdict.satisfiable:
			return wrong("split (%d, %d) is excluded by %s, but that formula has a model", x.Order, x.Played, x.Reason)
		case verdict.refutation == nil:
			return ErrInterrupted
		}
	}
	for _, open := range r.Open {
		if !inRange(open.Order) || open.Played > open.Order || s.ladder.Check(ctx, open) != bounds.Survives || listed(r, open) || r.Status == Minimal {
			return wrong("split (%d, %d) is listed as open, and is not", open.Order, open.Played)
		}
	}
	return nil
}

func compareSplits(x Exclusion, s bounds.Split) int {
	return cmp.Or(x.Order-s.Order, x.Played-s.Played)
}

func listed(r *Result, s bounds.Split) bool {
	_, found := slices.BinarySearchFunc(r.Excluded, s, compareSplits)
	return found
}

// lowerBound checks that nothing is missing from the list.
func (a *Auditor) lowerBound(ctx context.Context, r *Result) error {
	s, lemma7Order := a.solver, 0
	for order := range sts.Orders(7, r.LowerBound) {
		l := s.level(ctx, levelIndex(order))
		if lemma7Order == 0 && l.passesLemma7() {
			lemma7Order = order
		}
		if order < r.LowerBound {
			if err := a.refuted(ctx, r, order); err != nil {
				return err
			}
		} else if !slices.ContainsFunc(l.open, func(open bounds.Split) bool { return !listed(r, open) }) {
			return wrong("the lower bound %d is itself refuted", order)
		}
	}
	if lemma7Order != r.Lemma7Order {
		return wrong("Lemma 7 first allows order %d, not %d", lemma7Order, r.Lemma7Order)
	}
	if r.Status == Impossible {
		return a.refuted(ctx, r, r.Order)
	}
	return nil
}

// refuted checks every split of an order, with the two derivations side by side.
func (a *Auditor) refuted(ctx context.Context, r *Result, order int) error {
	ladder, outside := &a.solver.ladder, order-r.Graph.Vertices()
	for p := range outside + 1 {
		split := bounds.Split{Order: order, Played: p}
		rung := ladder.Check(ctx, split)
		if rung != bounds.Lemma7 && !listed(r, split) {
			return wrong("split (%d, %d) is not excluded, so order %d is not refuted", order, p, order)
		}
		classTwo := func(side bounds.Side, colours int) bool {
			return ladder.Indices[side].Class.Exceeds() && colours == ladder.Indices[side].Delta
		}
		second := bounds.Reason(a.counter.Refutes(order, p))
		if second != rung && !classTwo(bounds.OfGraph, p) && !classTwo(bounds.OfComplement, outside-p) {
			return wrong("the two derivations of the bounds give %q and %q for split (%d, %d)", rung, second, order, p)
		}
	}
	return nil
}

// colourings checks the chromatic indices that were found to be Δ + 1.
func (a *Auditor) colourings(_ context.Context, r *Result) error {
	for side, index := range a.solver.ladder.Indices {
		g := r.Graph
		if index.Class == bounds.Overfull && bounds.Side(side) == bounds.OfComplement {
			g = g.Complement()
		}
		switch {
		case index.Class == bounds.Overfull && !verify.Overfull(g, index.OddSet, index.Delta):
			return wrong("the vertices %v of the %s are not overfull", index.OddSet, bounds.Side(side))
		case r.Indices[side].Class.Exceeds() && index.Class == bounds.ClassOne:
			return wrong("the %s has an edge colouring with %d colours", bounds.Side(side), index.Delta)
		}
	}
	return nil
}
