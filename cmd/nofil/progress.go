package main

import (
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

// progress draws a bar on a terminal once a job has run for a moment. The job
// only stores numbers, so reporting costs it nothing.
type progress struct {
	done, total atomic.Int64
	status      atomic.Pointer[string]
	stop        func()
}

// startProgress shows a count of the unit, or only a spinner if that is "".
func (a *app) startProgress(unit string) *progress {
	p := &progress{stop: func() {}}
	if !isTerminal(a.stderr) {
		return p
	}
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(a.stderr, unit, quit) })
	p.stop = sync.OnceFunc(func() {
		close(quit)
		drawing.Wait()
	})
	return p
}

func (p *progress) describe(status string) { p.status.Store(&status) }

func (p *progress) draw(w io.Writer, unit string, quit <-chan struct{}) {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(20), progressbar.OptionSpinnerType(14),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetPredictTime(true),
	}
	if unit != "" {
		options = append(options, progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString(unit))
	}
	var bar *progressbar.ProgressBar
	// A fault in drawing must not end the job, so errors are dropped.
	for tick := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-quit:
			if bar != nil {
				_ = bar.Clear()
			}
			return
		case <-tick:
		}
		done, total := p.done.Load(), p.total.Load()
		if total <= done {
			total = -1
		}
		if bar == nil {
			bar = progressbar.NewOptions64(total, options...)
		} else if total != bar.GetMax64() {
			bar.ChangeMax64(total)
		}
		if status := p.status.Load(); status != nil {
			bar.Describe(*status)
		}
		_ = bar.Set64(done)
	}
}
