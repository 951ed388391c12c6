package catalog

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"os"
	"slices"

	"nofil/graphs"
	"nofil/internal/canon"
)

// knownGraphs counts the graphs on n vertices (OEIS A000088), as far as a
// canonical form fits in one word.
var knownGraphs = [...]int64{1, 1, 2, 4, 11, 34, 156, 1044, 12346, 274668, 12005168, 1018997864}

type classKeys struct {
	graph    canon.Graph
	labeller canon.Labeller
}

// of returns the canonical adjacency bits of g under a leading 1, or 0 for a
// graph that is too large. No graph at all gets a bit of its own, as the graph
// on one vertex has no pairs either.
func (k *classKeys) of(g *graphs.Graph) uint64 {
	switch n := g.Vertices(); {
	case n >= len(knownGraphs):
		return 0
	case n == 0:
		return 1 << 63
	}
	k.graph.SetSimple(g)
	order, _ := k.labeller.Label(context.Background(), &k.graph) // never cancelled
	key := uint64(1)
	for i, x := range order {
		row := g.Neighbours(int(x))[0]
		for _, y := range order[:i] {
			key = key<<1 | row>>y&1
		}
	}
	return key
}

func verticesOfKey(key uint64) int {
	for n := 1; n < len(knownGraphs); n++ {
		if n*(n-1)/2 == bits.Len64(key)-1 {
			return n
		}
	}
	return 0
}

// repeats counts keys that occur again. Past its share of memory it spreads
// them over temporary files, each of which is then sorted alone.
type repeats struct {
	// limit is the number of keys kept in memory.
	limit   int
	keys    []uint64
	dir     string
	files   []*os.File
	writers []*bufio.Writer
}

const spillFiles = 128

func (r *repeats) add(key uint64) error {
	if r.keys = append(r.keys, key); len(r.keys) < r.limit {
		return nil
	}
	return r.spill()
}

func (r *repeats) spill() (err error) {
	if r.dir == "" {
		if r.dir, err = os.MkdirTemp("", "nofil-"); err != nil {
			return err
		}
	}
	for len(r.files) < spillFiles {
		file, err := os.CreateTemp(r.dir, "")
		if err != nil {
			return err
		}
		r.files, r.writers = append(r.files, file), append(r.writers, bufio.NewWriterSize(file, 32<<10))
	}
	for _, key := range r.keys {
		w := r.writers[key*0x9e3779b97f4a7c15>>32%spillFiles]
		if _, err := w.Write(binary.LittleEndian.AppendUint64(w.AvailableBuffer(), key)); err != nil {
			return err
		}
	}
	r.keys = r.keys[:0]
	return nil
}

// each calls repeated for every key that has occurred before.
func (r *repeats) each(repeated func(key uint64)) error {
	scan := func() {
		slices.Sort(r.keys)
		for i := 1; i < len(r.keys); i++ {
			if r.keys[i] == r.keys[i-1] {
				repeated(r.keys[i])
			}
		}
	}
	if r.dir == "" {
		scan()
		return nil
	}
	if err := r.spill(); err != nil {
		return err
	}
	for i, file := range r.files {
		if err := r.writers[i].Flush(); err != nil {
			return err
		}
		size, err := file.Seek(0, io.SeekCurrent)
		if err != nil {
			return err
		}
		r.keys = slices.Grow(r.keys[:0], int(size/8))[:size/8]
		if err := binary.Read(io.NewSectionReader(file, 0, size), binary.LittleEndian, r.keys); err != nil {
			return err
		}
		scan()
	}
	return nil
}

func (r *repeats) close() (err error) {
	for _, file := range r.files {
		err = errors.Join(err, file.Close())
	}
	return errors.Join(err, os.RemoveAll(r.dir))
}
