package graphs

import (
	"fmt"
	"io"
	"iter"

	"nofil/internal/text"
)

// maxLineBytes is above the sparse6 string of K₁₀₀₀.
const maxLineBytes = 4 << 20

// LineError is a fault in one line of a file; the lines after it are still read.
type LineError = text.LineError

// Read yields the graphs of a graph6 or sparse6 file, one a line. Blank
// lines and lines that start with # are passed over. The name is used in
// errors.
func Read(r io.Reader, name string) iter.Seq2[*Graph, error] {
	return func(yield func(*Graph, error) bool) {
		lines := text.NewLines(r, maxLineBytes)
		for lines.Next() {
			if lines.Text[0] == '#' || len(trimHeader(lines.Text)) == 0 {
				continue
			}
			g, err := Decode(lines.Text)
			if err != nil {
				err = &LineError{Source: name, Line: lines.Number, Err: err}
			}
			if !yield(g, err) {
				return
			}
		}
		if err := lines.Err(); err != nil {
			yield(nil, fmt.Errorf("%s: %w", name, err))
		}
	}
}
