package catalog

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"nofil/bounds"
	"nofil/graphs"
	"nofil/solve"
)

// examplesKept is how many graphs a summary keeps of each kind.
const examplesKept = 20

// Summary describes any number of records in memory that does not grow with
// their number.
type Summary struct {
	// ByVertices has an entry for each number of vertices that occurs.
	ByVertices map[int]*Group
	// Splits counts the excluded splits by rung.
	Splits map[bounds.Reason]int64
	// Open holds the first records that are not minimal.
	Open []*solve.Result
}

// Group describes the records of the graphs on one number of vertices. Orders,
// gaps, rungs and extremes count minimal records only.
type Group struct {
	Records, Open int64
	// Known is the number of graphs that exist, and Repeats that of the records
	// of a graph isomorphic to an earlier one. Past 11 vertices both are 0.
	Known, Repeats int64
	// Cells counts the graphs by edges, order and Lemma 7's order.
	Cells map[Cell]int64
	// Rungs counts the graphs by DecidingRung.
	Rungs map[bounds.Reason]int64
	// Smallest and Largest are by order, and Widest by order − Lemma 7's order.
	Smallest, Largest, Widest Extreme
}

// Cell is what the tables and plots tell graphs apart by.
type Cell struct{ Edges, Order, Lemma7Order int }

// Extreme is a value, the number of graphs that attain it, and the first of them.
type Extreme struct {
	Value   int
	Graphs  int64
	Example *graphs.Graph
}

func (e *Extreme) offer(value int, better bool, g *graphs.Graph) {
	if better || e.Graphs == 0 {
		*e = Extreme{Value: value, Example: g}
	}
	if value == e.Value {
		e.Graphs++
	}
}

// Complete reports whether the group has a minimal record of every graph on its
// vertices, and no graph twice.
func (g *Group) Complete() bool { return g.Records == g.Known && g.Repeats == 0 && g.Open == 0 }

// Summariser builds a Summary from one or many files.
type Summariser struct {
	// Filters must all hold for a record to count.
	Filters []Filter
	Jobs    int
	// Matched, if set, is told of each record that counts, and then nothing is summed up.
	Matched func(*solve.Result) error
	// Seen, if set, is called for each line, with what is wrong with it or nil.
	Seen func(error)

	summary Summary
	repeats repeats
}

// Add reads one file. The name is used in errors.
func (s *Summariser) Add(ctx context.Context, r io.Reader, name string) error {
	type keyed struct {
		record *solve.Result
		key    uint64
	}
	newStep := func() step[keyed] {
		var keys classKeys
		return func(_ context.Context, record *solve.Result) (keyed, error) {
			if slices.ContainsFunc(s.Filters, func(holds Filter) bool { return !holds(record) }) {
				return keyed{}, nil
			}
			if s.Matched != nil {
				return keyed{record: record}, nil
			}
			record.Played, record.Available, record.Blocks = nil, nil, nil
			return keyed{record, keys.of(record.Graph)}, nil
		}
	}
	return scan(ctx, r, name, s.Jobs, newStep, func(k keyed, err error) error {
		if s.Seen != nil {
			s.Seen(err)
		}
		switch {
		case k.record == nil:
			return nil
		case s.Matched != nil:
			return s.Matched(k.record)
		}
		if s.summary.add(k.record); k.key == 0 {
			return nil
		}
		s.repeats.limit = cmp.Or(s.repeats.limit, 1<<20)
		return s.repeats.add(k.key)
	})
}

// Finish returns the summary and removes temporary files. It is called once,
// also after an error.
func (s *Summariser) Finish() (*Summary, error) {
	err := s.repeats.each(func(key uint64) { s.summary.ByVertices[verticesOfKey(key)].Repeats++ })
	return &s.summary, errors.Join(err, s.repeats.close())
}

func (s *Summary) add(r *solve.Result) {
	if s.ByVertices == nil {
		s.ByVertices, s.Splits = map[int]*Group{}, map[bounds.Reason]int64{}
	}
	n := r.Graph.Vertices()
	group := s.ByVertices[n]
	if group == nil {
		group = &Group{Cells: map[Cell]int64{}, Rungs: map[bounds.Reason]int64{}}
		if s.ByVertices[n] = group; n < len(knownGraphs) {
			group.Known = knownGraphs[n]
		}
	}
	if group.Records++; r.Status != solve.Minimal {
		if group.Open++; len(s.Open) < examplesKept {
			s.Open = append(s.Open, r)
		}
		return
	}
	for _, x := range r.Excluded {
		s.Splits[x.Reason]++
	}
	gap := r.Order - r.Lemma7Order
	group.Cells[Cell{r.Graph.Edges(), r.Order, r.Lemma7Order}]++
	group.Rungs[DecidingRung(r)]++
	group.Smallest.offer(r.Order, r.Order < group.Smallest.Value, r.Graph)
	group.Largest.offer(r.Order, r.Order > group.Largest.Value, r.Graph)
	group.Widest.offer(gap, gap > group.Widest.Value, r.Graph)
}
