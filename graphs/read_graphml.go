package graphs

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"nofil/internal/text"
)

// maxMarkupBytes is above K₁₀₀₀ in GraphML or DOT, with attributes.
const maxMarkupBytes = 96 << 20

// limited refuses to read past maxMarkupBytes.
type limited struct {
	io.Reader
	used int
}

func (l *limited) Read(data []byte) (int, error) {
	n, err := l.Reader.Read(data)
	if l.used += n; l.used > maxMarkupBytes {
		return 0, fmt.Errorf("the file is larger than the limit of %d MiB", maxMarkupBytes>>20)
	}
	return n, err
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// graphMLState is the graph that is open in a GraphML file.
type graphMLState struct {
	builder
	declared       map[string]bool
	open, directed bool
}

func (r *reader) graphML() error {
	decoder := xml.NewDecoder(&limited{Reader: r.Reader})
	// UTF-16 is decoded already, and other encodings pass as far as they are ASCII.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var state graphMLState
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			if err = state.start(start); err == nil && (start.Name.Local == "data" || start.Name.Local == "key") {
				err = decoder.Skip()
			}
		} else if end, ok := token.(xml.EndElement); ok && end.Name.Local == "graph" {
			if err = state.undeclared(); err == nil {
				if err := r.emit(state.graph(), nil); err != nil {
					return err
				}
			}
			state = graphMLState{}
		}
		if err != nil {
			line, _ := decoder.InputPos()
			return r.at(line, err)
		}
	}
}

func (s *graphMLState) start(element xml.StartElement) error {
	switch element.Name.Local {
	case "graph":
		if s.open {
			return errors.New("a graph within a graph is not read")
		}
		*s = graphMLState{declared: map[string]bool{}, open: true, directed: attribute(element, "edgedefault") == "directed"}
	case "hyperedge":
		return errors.New("it has a hyperedge, and only simple graphs are played")
	case "node":
		id := attribute(element, "id")
		x, err := s.vertex(id)
		if err == nil && (!s.open || id == "" || s.declared[s.names.List[x]]) {
			return fmt.Errorf("the node %s is outside a graph, nameless or repeated", text.Quote(id))
		}
		if err == nil {
			s.declared[s.names.List[x]] = true
		}
		return err
	case "edge":
		if own := attribute(element, "directed"); own == "true" || s.directed && own != "false" {
			return errDirected
		}
		return s.edge(attribute(element, "source"), attribute(element, "target"))
	}
	return nil
}

func (s *graphMLState) undeclared() error {
	for _, name := range s.names.List {
		if !s.declared[name] {
			return fmt.Errorf("an edge ends in %s, which is no node of the graph", text.Quote(name))
		}
	}
	return nil
}
