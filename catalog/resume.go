package catalog

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/segmentio/encoding/json"

	"nofil/graphs"
)

// Update is Write to a file that may hold the start of the same catalog. It
// keeps the records that are there, drops a torn last line, adds the rest, and
// then tries the records that earlier runs left open again.
//
// It changes nothing in a file whose records are not those of the stream's
// first graphs, or that another run is writing.
func Update(ctx context.Context, path string, stream Stream, options Options) (_ Counts, err error) {
	if err := options.validate(); err != nil {
		return Counts{}, err
	}
	// Holding the reading end of a pipe would hide that its reader has gone.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return Counts{}, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		defer file.Close()
		return Write(ctx, file, stream, options)
	}
	if err := file.Close(); err != nil {
		return Counts{}, err
	}
	path, unlock, err := lock(path)
	if err != nil {
		return Counts{}, err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	r := &run{options: options}
	old, err := r.extend(ctx, path, stream)
	if err == nil && old.open > 0 {
		err = r.retry(ctx, path, old.length)
	}
	return r.counts, err
}

// prefix walks through the records that a file holds already.
type prefix struct {
	records *bufio.Reader
	brief   bool
	// length is the number of bytes in the records that were matched.
	length, minimal, open int64
	line, opening         []byte
}

func readRecord(r *bufio.Reader, line []byte) ([]byte, error) {
	for {
		part, err := r.ReadSlice('\n')
		if line = append(line, part...); len(line) > maxRecordBytes {
			return nil, errors.New("a line is longer than any record")
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func isMinimal(record []byte) bool { return bytes.Contains(record, []byte(`"status":"minimal"`)) }

// next reports whether the file's next record is whole, and an error unless it
// is that of g. A nil graph stands for the end of the stream.
func (p *prefix) next(g *graphs.Graph) (whole bool, err error) {
	if p.line, err = readRecord(p.records, p.line[:0]); err != nil && !errors.Is(err, io.EOF) {
		return false, err
	}
	// A crash of the machine can leave zeros in place of the last bytes.
	whole, line := err == nil, bytes.TrimRight(p.line, "\x00")
	if len(line) == 0 {
		return false, nil
	}
	if g == nil {
		return false, errors.New("it goes on past the end of this input")
	}
	p.opening = appendOpening(p.opening[:0], g)
	rest, matches := bytes.CutPrefix(line, p.opening)
	has := func(key string) bool { return bytes.Contains(rest, []byte(key)) }
	switch {
	case !whole && (matches || bytes.HasPrefix(p.opening, line)):
		return false, nil
	case !matches:
		return false, fmt.Errorf("it is not the record of this input's graph %.40s, so the file was made from other input", g)
	case !json.Valid(line):
		return false, errors.New("it is damaged")
	case bytes.HasPrefix(rest, []byte(`undecided","order":null`)):
		p.open++
	case !isMinimal(line) && (!bytes.HasPrefix(rest, []byte("embedded")) || !has(`"open":`)):
		return false, errors.New("it answers for one order, so the file is no catalog")
	case has(`"blocks":`) == p.brief:
		return false, errors.New("one of this run and the file is brief, and the other is not")
	case isMinimal(line):
		p.minimal++
	default:
		p.open++
	}
	p.length += int64(len(p.line))
	return true, nil
}

// extend matches the file against the stream and appends what is missing.
func (r *run) extend(ctx context.Context, path string, stream Stream) (_ *prefix, err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Sync(), file.Close()) }()
	old := &prefix{records: bufio.NewReaderSize(file, 1<<20), brief: r.options.Brief}
	next, stop := iter.Pull2(stream)
	g, more, err := r.match(ctx, old, next)
	if err != nil {
		stop()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s is left as it was, because of its line %d: %w", path, r.counts.Kept+1, err)
	}
	if _, err = file.Seek(old.length, io.SeekStart); err == nil {
		err = file.Truncate(old.length)
	}
	if err != nil {
		stop()
		return nil, err
	}
	return old, r.write(ctx, file, func(yield func(entry) bool) {
		defer stop()
		for e := (entry{graph: g}); more && yield(e); {
			e.graph, e.err, more = next()
		}
	})
}

// match returns the first graph that the file has no record of, if there is one.
func (r *run) match(ctx context.Context, old *prefix, next func() (*graphs.Graph, error, bool)) (*graphs.Graph, bool, error) {
	for ctx.Err() == nil {
		g, err, more := next()
		if err != nil {
			r.badInput(err)
			continue
		}
		if whole, err := old.next(g); !whole {
			r.counted()
			return g, more, cmp.Or(ctx.Err(), err)
		}
		r.counts.Minimal, r.counts.Open = old.minimal, old.open
		if r.counts.Kept++; r.counts.Kept%4096 == 0 {
			r.counted()
		}
	}
	return nil, false, ctx.Err()
}
