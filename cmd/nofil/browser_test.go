package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"nofil/internal/oracle"
)

type browser struct {
	*testing.T
	ctx context.Context //nolint:containedctx // lives for one test
}

// newBrowser fails the test on any console message, exception or request to a network.
func newBrowser(t *testing.T) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(oracle.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.WindowSize(1500, 1000), chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
	ctx, stopTimer := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var faults sync.Map
	chromedp.ListenTarget(ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults.Store(e.ExceptionDetails.Error(), true)
		case *runtime.EventConsoleAPICalled:
			faults.Store("console."+e.Type.String(), true)
		case *log.EventEntryAdded:
			faults.Store(e.Entry.Text, true)
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "file:") && !strings.HasPrefix(e.Request.URL, "data:") {
				faults.Store(e.Request.URL, true)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopTimer()
		for fault := range faults.Range {
			t.Errorf("the browser reports %v", fault)
		}
	})
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action) {
	b.Helper()
	if err := chromedp.Run(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func (b browser) load(name, content string) {
	path := filepath.Join(b.TempDir(), name)
	oracle.Must(0, os.WriteFile(path, []byte(content), 0o600))
	b.do(chromedp.Navigate("file://" + filepath.ToSlash(path)))
}

func (b browser) expect(expression, want string) {
	b.Helper()
	var got string
	if b.do(chromedp.Evaluate("String("+expression+")", &got)); got != want {
		b.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (b browser) expectCount(selector string, want int) {
	b.Helper()
	b.expect(fmt.Sprintf("document.querySelectorAll(%q).length", selector), fmt.Sprint(want))
}

// pointAt moves the real pointer to the middle of an element.
func (b browser) pointAt(selector string) {
	var at [2]float64
	b.do(chromedp.Evaluate(fmt.Sprintf("(r => [r.x + r.width / 2, r.y + r.height / 2])(document.querySelector(%q).getBoundingClientRect())", selector), &at))
	b.do(input.DispatchMouseEvent(input.MouseMoved, at[0], at[1]))
}

func TestPagesInABrowser(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	const named = "Ann Bob\nBob Cy\nCy <script>\nCy </svg><img/src=x>\n"
	b.load("small.html", nofil(t, named, "embed - --format html").out)
	b.expect("document.title", "Order 15, proved minimal.")
	b.expectCount("script, img", 1)
	b.expect(`[...document.querySelectorAll("#graph text")].some(e => e.textContent === "<script>")`, "true")
	b.expectCount(".block", 35)
	b.expectCount("#pairs path", 4)
	b.expectCount("#triples path", 0)

	// After the last move, Next starts again. The counts are those of any STS(15).
	for _, want := range [][3]int{{0, 35, 0}, {7, 28, 0}, {12, 16, 1}} {
		b.do(chromedp.Click("#next", chromedp.ByQuery))
		b.expectCount("#pairs path", want[0])
		b.expectCount("#triples path", want[1])
		b.expectCount(".spot.unplayable", want[2])
	}
	b.do(chromedp.Click("#back", chromedp.ByQuery))
	b.expectCount(".spot.played", 1)

	b.pointAt("#graph .edge")
	b.expect(`[...document.querySelectorAll(".block.lit")].map(e => e.dataset.type)`, "PAA")
	b.pointAt("#graph .vertex circle")
	b.expectCount(".block.lit", 7)
	b.pointAt("h1")
	b.expectCount(".lit", 0)

	b.load("large.html", nofil(t, "", "embed grid:6,7 --format html").out)
	b.expectCount("#pairs path", 71)
	b.pointAt("#graph .vertex circle")
	b.expectCount(".block.lit", 51)
	b.do(chromedp.Click("#next", chromedp.ByQuery))
	b.expectCount("#triples path", 1751)

	b.load("none.html", nofil(t, "", "embed cycle:4 --order 15 --format html").out)
	b.expect("document.title", "Order 15: impossible.")

	b.load("still.svg", nofil(t, named, "embed - --format svg").out)
	b.expectCount("parsererror, script", 0)
	b.expectCount(".block", 35)

	b.load("report.html", nofil(t, nofil(t, "", "catalog --brief random:8..9,0.5,1..500").out, "report --format html").out)
	b.expectCount("figure", 6)
	b.expectCount("polyline", 2)
	b.expect(`document.querySelectorAll(".bar").length > 1 && document.documentElement.scrollWidth <= innerWidth`, "true")
}

func TestAReportPageDoesNotGrowWithItsCatalog(t *testing.T) {
	records := nofil(t, "", "catalog --brief random:9,0.5,1..1000").out
	once, often := nofil(t, records, "report --format html").out, nofil(t, strings.Repeat(records, 50), "report --format html").out
	if len(often) > len(once)+1000 {
		t.Errorf("%d bytes, and %d for 50 times the records", len(once), len(often))
	}
}
