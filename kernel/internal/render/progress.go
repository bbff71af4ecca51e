package render

import (
	"fmt"
	"html"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/kernel/internal/engine/host"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

const (
	// redrawEvery is also how long work may take without showing a bar.
	redrawEvery = 250 * time.Millisecond
	maxBars     = 8
)

// latest is the reporter of the latest cell.
var latest atomic.Pointer[reporter]

// Progress returns a new cell's reporter, and takes down any bars that the
// cell before it left open.
func Progress() progress.Reporter {
	r := &reporter{show: host.Display}
	if before := latest.Swap(r); before != nil {
		before.remove(func(*bar) bool { return true })
	}
	return r
}

// ProgressTo returns a reporter whose displays go to show.
func ProgressTo(show func(wire.Display)) progress.Reporter { return &reporter{show: show} }

// A reporter draws all of a cell's open bars in one display, which is empty
// when none is open.
type reporter struct {
	show func(wire.Display)

	mu      sync.Mutex
	bars    []*bar
	ticking bool
	id      string // empty until the display is first shown
	drawn   string // the display's text
}

func (r *reporter) Warn(message string) { fmt.Fprintln(os.Stderr, "warning:", message) }

func (r *reporter) Start(label string, total int64) progress.Bar {
	b := &bar{reporter: r, label: label, total: total, began: time.Now()}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bars = append(r.bars, b)
	if !r.ticking {
		r.ticking = true
		time.AfterFunc(redrawEvery, r.tick)
	}
	return b
}

func (r *reporter) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.draw()
	if r.ticking = len(r.bars) > 0; r.ticking {
		time.AfterFunc(redrawEvery, r.tick)
	}
}

// remove empties the display at once when the last bar goes, since the cell may end next.
func (r *reporter) remove(match func(*bar) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bars = slices.DeleteFunc(r.bars, match); len(r.bars) == 0 {
		r.draw()
	}
}

func (r *reporter) draw() {
	var lines []string
	var page []byte
	for _, b := range r.bars[:min(len(r.bars), maxBars)] {
		text, attributes := b.state()
		lines = append(lines, text)
		page = fmt.Appendf(page, `<div><progress style="vertical-align:middle"%s></progress> %s</div>`, attributes, html.EscapeString(text))
	}
	text := strings.Join(lines, "\n")
	if text == r.drawn {
		return
	}
	r.drawn = text
	d := wire.Display{Kind: wire.DisplayUpdate, Bundle: plain(text)}
	if page != nil {
		d.Bundle[HTML] = page
	}
	if r.id == "" {
		r.id, d.Kind = FleetingID(), wire.DisplayNew
	}
	d.ID = r.id
	r.show(d)
}

type bar struct {
	reporter *reporter
	label    string
	total    int64
	began    time.Time
	done     atomic.Int64
}

func (b *bar) Add(n int64) { b.done.Add(n) }

func (b *bar) Done() { b.reporter.remove(func(other *bar) bool { return other == b }) }

// state returns the bar's line of text, and the attributes of its HTML element.
func (b *bar) state() (text, attributes string) {
	elapsed := time.Since(b.began).Truncate(time.Second)
	if b.total <= 0 {
		return fmt.Sprintf("%s (%s)", b.label, elapsed), ""
	}
	percent := int(100 * min(float64(b.done.Load())/float64(b.total), 1))
	return fmt.Sprintf("%s: %d%% (%s)", b.label, percent, elapsed), fmt.Sprintf(` max="100" value="%d"`, percent)
}
