package graphs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"nofil/internal/text"
)

// LineError is a fault in one line of a file.
type LineError = text.LineError

// Formats lists what Read takes for a format; "auto" recognises the others.
// docs/graphs.md describes them.
var Formats = []string{"auto", "graph6", "dimacs", "edges", "counted-edges", "edge-rows", "matrix", "adjacency", "lists", "dot", "graphml"}

// reader turns one source into graphs.
type reader struct {
	*text.Source
	// named is set if the user named the format.
	named bool
	yield func(*Graph, error) bool
}

// errStopped unwinds a reader whose consumer has had enough.
var errStopped = errors.New("stopped")

// Read yields the graphs of a file. Where each graph has its own line, reading
// goes on after a bad one; otherwise it ends with the first error. The name is
// used in errors.
func Read(r io.Reader, name, format string) iter.Seq2[*Graph, error] {
	return func(yield func(*Graph, error) bool) {
		in := &reader{text.Open(r, name, isGraph6), format != "auto" && format != "", yield}
		if err := in.read(format); err != nil && !errors.Is(err, errStopped) {
			yield(nil, cmp.Or(in.Err(), err))
		}
	}
}

func (r *reader) read(format string) error {
	err := r.Unreadable()
	if err == nil && !r.named {
		format, err = r.recognise()
	}
	if err != nil {
		return err
	}
	if format != "graph6" && format != "lists" {
		r.LineBytes = text.TableLine
	}
	switch format {
	case "graph6":
		return r.graph6()
	case "dimacs":
		return r.dimacs()
	case "edges", "counted-edges":
		return r.edges(format == "counted-edges")
	case "edge-rows":
		return r.edgeRows()
	case "matrix":
		return r.matrix()
	case "adjacency":
		return r.adjacency()
	case "lists":
		return r.lists()
	case "dot":
		return r.dot()
	case "graphml":
		return r.graphML()
	}
	return fmt.Errorf("unknown format %q", format)
}

// emit yields a graph, or the error of a line after which reading goes on.
func (r *reader) emit(g *Graph, err error) error {
	if !r.yield(g, err) {
		return errStopped
	}
	return nil
}

// finish emits the last graph of a file, unless reading failed before its end.
func (r *reader) finish(b *builder) error {
	if err := r.Err(); err != nil || b.isEmpty() {
		return err
	}
	return r.emit(b.graph(), nil)
}

// at puts a line number on an error.
func (r *reader) at(line int, err error) error {
	if err == nil {
		return nil
	}
	return r.Errorf(line, "%w", err)
}

func graph6Of(row text.Row) []byte { return []byte(strings.Trim(row.Text, `",;`)) }

func (r *reader) graph6() error {
	for row := range r.Rows() {
		if line := graph6Of(row); len(trimHeader(line)) > 0 {
			g, err := Decode(line)
			if err := r.emit(g, r.at(row.Number, err)); err != nil {
				return err
			}
		}
	}
	return r.Err()
}
