package solve

import (
	"context"
	"sync"

	"nofil/sts"
)

// A task searches for blocks. The worker number selects its scratch memory.
type task func(ctx context.Context, worker, index int) ([]sts.Block, error)

// firstFound returns the first of n tasks that finds blocks or fails. Tasks
// run jobs at a time, and the lowest index wins however the race goes, so the
// number of jobs never shows in the result.
func firstFound(ctx context.Context, jobs, n int, run task) (int, []sts.Block, error) {
	for first := 0; first < n && ctx.Err() == nil; first += jobs {
		var winner int
		var blocks []sts.Block
		var err error
		if size := min(jobs, n-first); size == 1 {
			blocks, err = run(ctx, 0, first)
		} else {
			winner, blocks, err = race(ctx, first, size, run)
		}
		if blocks != nil || err != nil {
			return first + winner, blocks, err
		}
	}
	return 0, nil, nil
}

func race(ctx context.Context, first, size int, run task) (int, []sts.Block, error) {
	blocks, errs := make([][]sts.Block, size), make([]error, size)
	var workers sync.WaitGroup
	for worker := range size {
		// Each context lies within those of lower workers, so that a find
		// stops all higher ones and no lower one.
		own := ctx
		higher, stopHigher := context.WithCancel(own)
		defer stopHigher()
		ctx = higher //nolint:fatcontext // nested on purpose
		workers.Go(func() {
			if blocks[worker], errs[worker] = run(own, worker, first+worker); blocks[worker] != nil || errs[worker] != nil {
				stopHigher()
			}
		})
	}
	workers.Wait()
	for worker := range size {
		if blocks[worker] != nil || errs[worker] != nil {
			return worker, blocks[worker], errs[worker]
		}
	}
	return 0, nil, nil
}
