package catalog

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"

	"nofil/solve"
)

// retry solves the open records among the file's first length bytes again. It
// writes a copy, which takes the file's place only when it is complete, so a
// crash or a full disk leaves the file as it was. An interrupted retry keeps
// what it has gained.
func (r *run) retry(ctx context.Context, path string, length int64) (err error) {
	source, err := os.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	// The lock on the file covers this name too.
	target, err := os.OpenFile(path+".nofil-retry", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, info.Mode().Perm())
	if err != nil {
		return err
	}
	defer os.Remove(target.Name())
	again := &run{options: r.options}
	again.options.Counted, again.options.BadInput = nil, func(bad error) { err = errors.Join(err, bad) }
	stopped := again.write(ctx, target, func(yield func(entry) bool) { oldEntries(io.NewSectionReader(source, 0, length), yield) })
	if !errors.Is(stopped, ctx.Err()) {
		err = errors.Join(err, stopped)
	}
	var wereOpen int64
	if err == nil {
		wereOpen, err = copyRest(target, io.NewSectionReader(source, 0, info.Size()), again.counts.Minimal+again.counts.Open)
	}
	if err = errors.Join(err, target.Sync(), target.Close(), source.Close()); err != nil {
		return err
	}
	if err := os.Rename(target.Name(), path); err != nil {
		return err
	}
	r.counts.Minimal += wereOpen - again.counts.Open
	r.counts.Open -= wereOpen - again.counts.Open
	return ctx.Err()
}

func oldEntries(file io.Reader, yield func(entry) bool) {
	for records := bufio.NewReaderSize(file, 1<<20); ; {
		record, err := readRecord(records, nil)
		if errors.Is(err, io.EOF) {
			return
		}
		e := entry{record: record}
		if err == nil && !isMinimal(record) {
			var old *solve.Result
			if old, err = ParseRecord(record); err == nil {
				e.graph = old.Graph
			}
		}
		if err != nil {
			yield(entry{err: err})
			return
		}
		if !yield(e) {
			return
		}
	}
}

// copyRest copies all but the first skip records, and counts the open ones
// among those it skips.
func copyRest(target io.Writer, source io.Reader, skip int64) (open int64, err error) {
	records := bufio.NewReaderSize(source, 1<<20)
	var record []byte
	for range skip {
		if record, err = readRecord(records, record[:0]); err != nil {
			return 0, err
		}
		if !isMinimal(record) {
			open++
		}
	}
	_, err = records.WriteTo(target)
	return open, err
}
