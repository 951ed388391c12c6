package main

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// progress draws a bar on a terminal once a job has run for a moment. The job
// only stores numbers, so reporting costs it nothing.
type progress struct {
	// skipped is the part of done that an earlier run did.
	done, skipped, total atomic.Int64
	status               atomic.Pointer[string]
	stop                 func()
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
	start := time.Now()
	var bar *mpb.Bar
	for tick := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-quit:
			return
		case <-tick:
		}
		if bar == nil {
			screen := mpb.New(mpb.WithOutput(w), mpb.WithWidth(24))
			var style mpb.BarFillerBuilder = mpb.SpinnerStyle().PositionLeft()
			if p.total.Load() > 0 {
				style = mpb.BarStyle()
			}
			caption := decor.Any(func(decor.Statistics) string { return p.caption(unit, time.Since(start)) })
			bar = screen.New(0, style, mpb.AppendDecorators(caption))
			defer screen.Wait()
			defer bar.Abort(true)
		}
		bar.SetTotal(p.total.Load(), false)
		bar.SetCurrent(p.done.Load())
	}
}

func (p *progress) caption(unit string, elapsed time.Duration) string {
	caption := elapsed.Round(time.Second).String()
	if unit != "" {
		done, total := p.done.Load(), p.total.Load()
		rate := float64(done-p.skipped.Load()) / elapsed.Seconds()
		caption += fmt.Sprintf(", %d %s, %.0f/s", done, unit, rate)
		if total > done && rate > 0 {
			caption += fmt.Sprintf(", %v left", time.Duration(float64(total-done)/rate)*time.Second)
		}
	}
	if status := p.status.Load(); status != nil {
		caption += ", " + *status
	}
	return caption
}
