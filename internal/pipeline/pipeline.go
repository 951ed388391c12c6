// Package pipeline works through a stream on several cores, in bounded memory,
// and delivers the results in the order of the stream.
package pipeline

import (
	"context"
	"iter"
	"sync"
	"time"
)

// Config describes a pipeline from items to results.
type Config[Item, Result any] struct {
	Jobs int
	// Weight estimates the microseconds that an item takes. Items are handed to
	// workers in batches of a few milliseconds. Nil makes each item a batch.
	Weight func(Item) int
	// NewWorker is called once for each job. A worker adds to the result of its
	// batch, which is zero or else one that Deliver has finished with.
	NewWorker func() func(ctx context.Context, batch []Item, result *Result)
	// Deliver is called with each result in turn, and must leave it fit for reuse.
	Deliver func(result *Result) error
}

const (
	batchWeight = 4000
	// batchesPerJob bounds how far the others run ahead of a slow batch.
	batchesPerJob = 16
)

type batch[Item, Result any] struct {
	items  []Item
	result Result
	done   chan struct{}
}

// Run returns the error of Deliver, which ends the run. When ctx ends, workers
// see it, and the batches under way are still delivered.
func Run[Item, Result any](ctx context.Context, items iter.Seq[Item], c Config[Item, Result]) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	window := batchesPerJob * max(c.Jobs, 1)
	b := &batcher[Item, Result]{
		ctx:     ctx,
		waiting: make(chan *batch[Item, Result], window),
		ordered: make(chan *batch[Item, Result], window),
		spare:   make(chan *batch[Item, Result], window+2),
	}
	// The reader is not waited for: it may be stuck in a silent pipe.
	go b.read(items, c.Weight)
	var workers sync.WaitGroup
	defer workers.Wait()
	for range max(c.Jobs, 1) {
		work := c.NewWorker()
		workers.Go(func() {
			// Timers made from a context of its own do not contend with other workers'.
			ctx, cancel := context.WithCancel(ctx)
			defer cancel()
			for next := range b.waiting {
				work(ctx, next.items, &next.result)
				next.done <- struct{}{}
			}
		})
	}
	defer context.AfterFunc(ctx, b.close)()
	var err error
	for next := range b.ordered {
		if <-next.done; err == nil {
			if err = c.Deliver(&next.result); err != nil {
				cancel()
			}
		}
		clear(next.items)
		next.items = next.items[:0]
		b.spare <- next
	}
	return err
}

// batcher groups the stream into batches.
type batcher[Item, Result any] struct {
	ctx                     context.Context //nolint:containedctx // lives for one Run
	waiting, ordered, spare chan *batch[Item, Result]

	mu      sync.Mutex
	current *batch[Item, Result]
	weight  int
	closed  bool
}

func (b *batcher[Item, Result]) read(items iter.Seq[Item], weigh func(Item) int) {
	// A slow source must not keep finished work from the output.
	go func() {
		for tick := time.Tick(100 * time.Millisecond); b.ctx.Err() == nil; <-tick {
			b.mu.Lock()
			b.send()
			b.mu.Unlock()
		}
	}()
	defer b.close()
	for item := range items {
		weight := batchWeight
		if weigh != nil {
			weight = weigh(item)
		}
		if !b.add(item, weight) {
			return
		}
	}
}

func (b *batcher[Item, Result]) add(item Item, weight int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return false
	}
	if b.current == nil {
		select {
		case b.current = <-b.spare:
		default:
			b.current = &batch[Item, Result]{done: make(chan struct{}, 1)}
		}
	}
	b.current.items = append(b.current.items, item)
	if b.weight += weight; b.weight >= batchWeight {
		b.send()
	}
	return true
}

// send needs the lock.
func (b *batcher[Item, Result]) send() {
	if b.current != nil {
		b.ordered <- b.current
		b.waiting <- b.current
		b.current, b.weight = nil, 0
	}
}

func (b *batcher[Item, Result]) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.closed {
		b.send()
		b.closed = true
		close(b.waiting)
		close(b.ordered)
	}
}
