package sts

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"nofil/internal/text"
)

// Formats lists what Read takes for a format. "auto" recognises the others;
// "hypergraph" is a block a line with all lines one design.
var Formats = []string{"auto", "blocks", "hypergraph", "words", "letters", "columns", "incidence", "lists"}

// reader turns one source into designs.
type reader struct {
	*text.Source
	// named is set if the user named the format.
	named bool
	yield func(*Design, error) bool
	// stopped is set when the consumer wants no more.
	stopped bool
	current builder
}

// Read yields the designs of a file, and ends after the first error. Points keep
// their names. docs/designs.md describes the formats.
func Read(r io.Reader, name, format string) iter.Seq2[*Design, error] {
	return func(yield func(*Design, error) bool) {
		in := &reader{Source: text.Open(r, name, nil), yield: yield, named: format != "auto" && format != ""}
		if !in.named {
			format = recognise(in.Head)
		}
		err := in.Unreadable()
		if err != nil {
			yield(nil, err)
			return
		}
		if format != "lists" {
			in.LineBytes = text.TableLine
		}
		switch format {
		case "blocks", "hypergraph", "words":
			err = in.rows(format)
		case "letters":
			err = in.letters()
		case "columns":
			err = in.columns()
		case "incidence":
			err = in.incidence()
		case "lists":
			err = in.lists()
		default:
			err = fmt.Errorf("unknown format %q", format)
		}
		if err = cmp.Or(in.Err(), err); err != nil && !in.stopped {
			yield(nil, err)
		}
	}
}

// add adds a block to the current design.
func (r *reader) add(line int, points []string) error {
	if err := r.current.add(line, points); err != nil {
		return r.Errorf(line, "%w", err)
	}
	return nil
}

// errStopped unwinds a reader whose consumer has had enough.
var errStopped = errors.New("stopped")

// finish yields the current design, if there is one, and starts the next.
func (r *reader) finish() error {
	b := r.current
	if r.current = (builder{}); len(b.blocks) == 0 {
		return nil
	}
	d, err := b.design()
	if err != nil {
		return r.Errorf(b.line, "%w", err)
	}
	if d.Line = b.line; !r.yield(d, nil) {
		r.stopped = true
		return errStopped
	}
	return nil
}

// cells returns a row's fields, or the characters of its only field.
func cells(row text.Row) []string {
	fields := text.Fields(row.Text)
	if len(fields) == 1 {
		return strings.Split(fields[0], "")
	}
	return fields
}

func isBits(cells []string) bool {
	return len(cells) >= 3 && !slices.ContainsFunc(cells, func(cell string) bool { n, ok := text.Integer(cell); return !ok || n > 1 })
}

// isLetterSystem reports whether a line holds about as many triples as a whole
// system on its characters has.
func isLetterSystem(row text.Row) bool {
	letters := cells(row)
	v := text.Distinct(letters)
	return len(text.Fields(row.Text)) == 1 && v >= 7 && len(letters) > v && 10*len(letters) >= 6*v*(v-1)/2
}

// recognise lets the first rows vote, so that a title or a count line cannot
// mislead it.
func recognise(head []text.Row) string {
	head = head[:min(len(head), 200)]
	votes := map[string]int{}
	var words []string
	for _, row := range head {
		fields, cells := text.Fields(withoutLabel(row.Text)), cells(row)
		switch {
		case strings.ContainsAny(row.Text[:1], "[{(") || strings.Contains(row.Text, ":=") || strings.ContainsAny(row.Text, "[{") && !isTitle(row):
			return "lists"
		case groups(fields, row.Text) != nil:
			votes["blocks"]++
		case isBits(cells):
			votes["incidence"]++
		case isLetterSystem(row) && (len(head) < 3 || len(cells)%3 == 0 && text.Distinct(cells[:3]) == 3 && text.Distinct(cells[3:6]) == 3):
			votes["letters"] += 3
		case len(cells) >= 7 && text.Distinct(cells) < len(cells) && (len(fields) == 1 || text.AllIntegers(fields) || len(strings.Join(fields, "")) == len(fields)):
			votes["columns"]++
		default:
			votes["blocks"]++
			if isWordRow(fields) {
				votes["words"]++
				words = append(words, fields...)
			}
		}
	}
	best := "blocks"
	for _, format := range []string{"columns", "letters", "incidence"} {
		if votes[format] > 0 && votes[format] >= votes[best] {
			best = format
		}
	}
	if best == "blocks" && 2*votes["words"] >= votes["blocks"] && wordsAreBlocks(words) {
		return "words"
	}
	return best
}

// wordsAreBlocks tells blocks written as words from names of points. In the
// first rows of a design some name of a point comes again, and no block does.
func wordsAreBlocks(words []string) bool {
	const fanoBlocks = 7
	var b builder
	for _, word := range words {
		if b.add(0, strings.Split(word, "")) != nil {
			return false
		}
		if len(b.blocks) >= fanoBlocks && nearlyLinear(len(b.names.List), b.blocks) {
			return true
		}
	}
	return len(words) > 1 && text.Distinct(words) == len(words)
}

func isTitle(row text.Row) bool {
	before, _, _ := strings.Cut(strings.ReplaceAll(row.Text, "{", "["), "[")
	return len(strings.Fields(before)) > 1 && !strings.ContainsAny(before, "=(:,;\"")
}

func isWordRow(fields []string) bool {
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(word string) bool {
		letters := strings.Split(word, "")
		return len(letters) < 3 || len(word) != len(fields[0]) || text.Distinct(letters) != len(letters)
	})
}

// withoutLabel drops a label such as "Day 1:" or "12." from the start of a row, and
// a comment from its end.
func withoutLabel(row string) string {
	if strings.Contains(row, `"`) {
		return row
	}
	row, _, _ = strings.Cut(row, " #")
	if _, rest, found := strings.Cut(row, ":"); found {
		return rest
	}
	if first, rest, _ := strings.Cut(row, " "); !strings.HasSuffix(rest, ".") && strings.ContainsAny(strings.TrimLeft(first, "0123456789"), ".)") && len(strings.TrimLeft(first, "0123456789")) == 1 {
		return rest
	}
	return row
}
