package text

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"
)

// Row is a line that has content.
type Row struct {
	Number int
	Text   string
	// AfterGap is set if a blank line or a comment stands before it.
	AfterGap bool
}

// Source is a user's file of which the start can be looked at before reading.
type Source struct {
	Name string
	// Head holds the rows of the first 64 KiB; the last may be cut short.
	Head []Row
	// Reader yields the decoded bytes, from the start.
	Reader io.Reader
	limit  int
	err    error
}

// Open looks at the start of a file, whose lines may have up to limit bytes.
func Open(r io.Reader, name string, limit int) *Source {
	buffered := bufio.NewReaderSize(Decode(r), 64<<10)
	head, err := buffered.Peek(64 << 10)
	s := &Source{Name: name, Reader: bytes.NewReader(head), limit: limit}
	for row := range s.Rows() {
		s.Head = append(s.Head, row)
	}
	if s.Reader = buffered; err != nil && err != io.EOF {
		s.Reader = io.MultiReader(bytes.NewReader(head), failing{err})
	}
	return s
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// Rows yields the lines but for comments, which start with #, % or //, and rows
// that a spreadsheet saved empty. Err tells what ended them.
func (s *Source) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		lines, last := NewLines(s.Reader, s.limit), 0
		for lines.Next() {
			line := strings.TrimPrefix(string(lines.Text), "\ufeff")
			content := strings.Trim(line, ",;\t\"\x1a ")
			if content == "" || content[0] == '#' || content[0] == '%' || strings.HasPrefix(content, "//") || strings.HasPrefix(content, "sep=") {
				continue
			}
			if !yield(Row{lines.Number, line, lines.Number != last+1}) {
				return
			}
			last = lines.Number
		}
		s.err = lines.Err()
	}
}

// Err returns what ended Rows before the end of the file.
func (s *Source) Err() error {
	if s.err != nil {
		return fmt.Errorf("%s: %w", s.Name, s.err)
	}
	return nil
}

// Errorf returns a fault in a line of the source.
func (s *Source) Errorf(line int, format string, args ...any) error {
	return &LineError{s.Name, line, fmt.Errorf(format, args...)}
}
