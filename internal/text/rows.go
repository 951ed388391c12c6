package text

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"slices"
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
	// Start holds up to the first 64 KiB, and Head their rows.
	Start []byte
	Head  []Row
	// Reader yields the decoded bytes, from the start.
	Reader io.Reader
	// LineBytes is the longest line that Rows takes.
	LineBytes int
	err       error
}

const (
	headBytes = 64 << 10
	// LongLine is above K₁₀₀₀ as a Python list on one line.
	LongLine = 16 << 20
	// TableLine is above any row of a table, which is held field by field.
	TableLine = 1 << 20
)

// Open looks at the start of a file. If enough is not nil, it can cut
// the wait for a slow pipe short.
func Open(r io.Reader, name string, enough func(head []Row) bool) *Source {
	buffered := bufio.NewReaderSize(Decode(r), headBytes)
	s := &Source{Name: name, LineBytes: LongLine}
	var err error
	for want := 1; err == nil && len(s.Start) < headBytes; want = len(s.Start) + 1 {
		if enough == nil || want > 1<<12 {
			want = headBytes
		}
		_, err = buffered.Peek(want)
		s.Start, _ = buffered.Peek(buffered.Buffered())
		whole := s.Start
		if end := bytes.LastIndexAny(whole, "\r\n"); err == nil && (end >= 0 || len(whole) < headBytes) {
			whole = whole[:end+1]
		}
		s.Reader = bytes.NewReader(whole)
		if s.Head = slices.Collect(s.Rows()); enough != nil && len(s.Head) > 0 && enough(s.Head) {
			break
		}
	}
	if s.Reader, s.Start = buffered, bytes.Clone(s.Start); err != nil {
		s.Reader = io.MultiReader(bytes.NewReader(s.Start), failing{err})
		if err != io.EOF {
			s.err = err
		}
	}
	return s
}

// Unreadable returns an error for a file that cannot be read, or is no text.
func (s *Source) Unreadable() error {
	if len(s.Head) == 0 && s.err != nil {
		return s.Err()
	}
	for magic, kind := range map[string]string{
		"\x1f\x8b": "compressed by gzip: pipe it through gunzip", "BZh9": "compressed by bzip2: pipe it through bunzip2", "\xfd7zXZ": "compressed by xz: pipe it through unxz",
		"PK\x03\x04": "a zip archive or a spreadsheet: unpack it, or save it as CSV", "%PDF-": "a PDF",
	} {
		if bytes.HasPrefix(s.Start, []byte(magic)) {
			return fmt.Errorf("%s is %s", s.Name, kind)
		}
	}
	if bytes.IndexByte(s.Start[:min(len(s.Start), 8)], 0) >= 0 {
		return fmt.Errorf("%s is binary, or UTF-16 without a byte-order mark: save it as UTF-8 text", s.Name)
	}
	return nil
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// Rows yields the lines but for comments, which start with #, % or //, and rows
// that a spreadsheet saved empty. Err tells what ended them.
func (s *Source) Rows() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		lines, last := newLines(s.Reader, s.LineBytes), 0
		for lines.Next() {
			line := strings.TrimPrefix(string(lines.Text), "\ufeff")
			content := strings.Trim(line, ",;\t\"\x1a ")
			if content == "" || isRemark(line) {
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

// isRemark recognises a comment, a spreadsheet's line about its separator, and a
// fence around text pasted from Markdown.
func isRemark(line string) bool {
	switch line[0] {
	case '#', '%':
		return true
	case '/', 's', '`':
		return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "sep=") || strings.HasPrefix(line, "```") && len(line) < 16
	}
	return false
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
