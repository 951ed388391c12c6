package catalog

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"iter"

	"nofil/internal/pipeline"
	"nofil/internal/text"
	"nofil/solve"
)

// maxRecordBytes is above the record of a witness of the largest order.
const maxRecordBytes = 256 << 20

// line is the text of one record, or what ended the reading.
type line struct {
	number int
	text   []byte
	err    error
}

// lines yields the records of a file. One that a JSON tool has spread over
// several lines, starting with a lone brace, is put together again.
func lines(r io.Reader) iter.Seq[line] {
	return func(yield func(line) bool) {
		source := text.NewLines(r, maxRecordBytes)
		for source.Next() {
			next := line{number: source.Number, text: bytes.Clone(source.Text)}
			if string(next.text) == "{" {
				for depth := 1; depth > 0 && len(next.text) < maxRecordBytes && source.Next(); {
					next.text = append(next.text, source.Text...)
					if source.Text[len(source.Text)-1] == '{' {
						depth++
					} else if source.Text[0] == '}' {
						depth--
					}
				}
			}
			if !yield(next) {
				return
			}
		}
		if err := source.Err(); err != nil {
			yield(line{number: source.Number + 1, err: err})
		}
	}
}

func (l line) parse() (*solve.Result, error) {
	if l.err != nil {
		return nil, l.err
	}
	return ParseRecord(l.text)
}

// Read yields the records of a file. A bad line yields an error with its
// number, and the rest follow. The name is used in errors.
func Read(r io.Reader, name string) iter.Seq2[*solve.Result, error] {
	return func(yield func(*solve.Result, error) bool) {
		for l := range lines(r) {
			record, err := l.parse()
			if err != nil {
				err = &text.LineError{Source: name, Line: l.number, Err: err}
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// A step works on one record, and returns what is wanted of it.
type step[T any] func(ctx context.Context, record *solve.Result) (T, error)

// scan parses a file and works on its records on several cores, and hands what
// comes of each to collect in the order of the file.
func scan[T any](ctx context.Context, r io.Reader, name string, jobs int, newStep func() step[T], collect func(T, error) error) error {
	type outcome struct {
		value T
		err   error
	}
	err := pipeline.Run(ctx, lines(r), pipeline.Config[line, []outcome]{
		Jobs:   jobs,
		Weight: func(l line) int { return len(l.text) / 16 },
		NewWorker: func() func(context.Context, []line, *[]outcome) {
			work := newStep()
			return func(ctx context.Context, batch []line, outcomes *[]outcome) {
				for _, l := range batch {
					var o outcome
					record, err := l.parse()
					if err == nil {
						o.value, err = work(ctx, record)
					}
					if ctx.Err() != nil {
						return
					}
					if err != nil {
						o.err = &text.LineError{Source: name, Line: l.number, Err: err}
					}
					*outcomes = append(*outcomes, o)
				}
			}
		},
		Deliver: func(outcomes *[]outcome) error {
			for _, o := range *outcomes {
				if err := collect(o.value, o.err); err != nil {
					return err
				}
			}
			clear(*outcomes)
			*outcomes = (*outcomes)[:0]
			return nil
		},
	})
	if err == nil && ctx.Err() != nil {
		return fmt.Errorf("%s: %w", name, ctx.Err())
	}
	return err
}
