package text

import (
	"errors"
	"regexp"
	"strings"
	"sync"
)

// List is a bracketed list as Python, Sage, GAP, Mathematica or JSON write it.
// A word is a List without Open.
type List struct {
	Word   string
	Quoted bool
	// Open is the opening bracket.
	Open  byte
	Items []*List
	// Key is what stood before a ":", ":=" or "=" in front of this item, and
	// Call the word directly before its bracket.
	Key, Call string
	Line      int
}

// Words returns the items of a list that holds only words, or nil.
func (l *List) Words() []string {
	words := make([]string, len(l.Items))
	for i, item := range l.Items {
		if item.Open != 0 {
			return nil
		}
		words[i] = item.Word
	}
	if l.Open == 0 {
		return nil
	}
	return words
}

// Walk visits l and what it holds, and does not enter a list on which visit
// returns false.
func (l *List) Walk(visit func(*List) bool) {
	if visit(l) {
		for _, item := range l.Items {
			item.Walk(visit)
		}
	}
}

// Brackets parses the lists of a text row by row.
type Brackets struct {
	open    []*List
	key     string
	pending *List // the last word, which may turn out to be a key or a call
	items   int
}

const (
	maxDepth = 32
	// maxItems is above the edges of K₁₀₀₀ with their ends and a weight each.
	maxItems = 2_100_000
)

// Add takes the next row, and returns the outermost lists that end in it. Words
// outside any list are dropped.
func (b *Brackets) Add(row Row) (complete []*List, _ error) {
	for rest := row.Text; rest != ""; {
		c, size := rest[0], 1
		switch {
		case c == '#':
			size = len(rest)
		case c == '(' || c == '[' || c == '{':
			list := &List{Open: c, Line: row.Number}
			if b.pending != nil && c == '(' && !b.pending.Quoted {
				list.Call, b.key, b.pending = b.pending.Word, b.pending.Key, nil
			}
			b.flush()
			if list.Key, b.key = b.key, ""; len(b.open) == maxDepth {
				return nil, errors.New("brackets are nested too deep")
			}
			b.attach(list)
			b.open = append(b.open, list)
		case c == ')' || c == ']' || c == '}':
			last := len(b.open) - 1
			if last < 0 || strings.IndexByte(")]}", c) != strings.IndexByte("([{", b.open[last].Open) {
				return nil, errors.New("a closing bracket has no partner")
			}
			if b.flush(); last == 0 {
				complete, b.items = append(complete, b.open[0]), 0
			}
			b.open = b.open[:last]
		case c == ':' || c == '=':
			if b.pending != nil {
				b.key, b.pending = b.pending.Word, nil
			}
		case (c == '"' || c == '\'') && len(b.open) > 0:
			word := quoted().FindString(rest)
			if word == "" {
				return nil, errors.New("a quotation mark has no partner")
			}
			size = len(word)
			b.word(&List{Word: unescape.Replace(word[1 : size-1]), Quoted: true, Line: row.Number})
		case strings.IndexByte(separators, c) >= 0:
			b.flush()
		case c > ' ':
			if size = strings.IndexAny(rest, separators+"#()[]{}:= \t"); size < 0 {
				size = len(rest)
			}
			b.word(&List{Word: rest[:size], Line: row.Number})
		}
		if rest = rest[size:]; b.items > maxItems {
			return nil, errors.New("a list has more than 2.1 million entries, which is the limit")
		}
	}
	return complete, nil
}

const separators = ",;\\\"'"

var (
	quoted   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`) })
	unescape = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`)
)

func (b *Brackets) word(w *List) {
	b.flush()
	w.Key, b.key, b.pending = b.key, "", w
}

func (b *Brackets) flush() {
	if b.pending != nil {
		b.attach(b.pending)
		b.pending = nil
	}
}

func (b *Brackets) attach(item *List) {
	if last := len(b.open) - 1; last >= 0 {
		b.items++
		b.open[last].Items = append(b.open[last].Items, item)
	}
}

// Unclosed returns the line of a bracket that is still open, or 0.
func (b *Brackets) Unclosed() int {
	if len(b.open) == 0 {
		return 0
	}
	return b.open[len(b.open)-1].Line
}

// Lists calls visit with each outermost list of a source, until it returns false.
func (s *Source) Lists(visit func(*List) bool) error {
	var brackets Brackets
	for row := range s.Rows() {
		lists, err := brackets.Add(row)
		if err != nil {
			return s.Errorf(row.Number, "%w", err)
		}
		for _, list := range lists {
			if !visit(list) {
				return nil
			}
		}
	}
	if line := brackets.Unclosed(); line != 0 && s.err == nil {
		return s.Errorf(line, "a bracket is never closed, so the file may be cut short")
	}
	return s.Err()
}
