package catalog

import (
	"context"
	"time"
)

// stopwatch gives one graph after another its time limit. It sets one timer
// back, as a new context for each would add 5% to a census.
type stopwatch struct {
	limit  time.Duration
	ctx    context.Context //nolint:containedctx // lives for one batch
	cancel context.CancelFunc
	timer  *time.Timer
}

// restart returns a context that ends with its parent, or after the limit.
func (s *stopwatch) restart(parent context.Context) context.Context {
	if s.limit == 0 {
		return parent
	}
	if s.timer == nil || !s.timer.Reset(s.limit) {
		s.stop()
		s.ctx, s.cancel = context.WithCancel(parent)
		s.timer = time.AfterFunc(s.limit, s.cancel)
	}
	return s.ctx
}

func (s *stopwatch) stop() {
	if s.timer != nil {
		s.timer.Stop()
		s.cancel()
	}
}
