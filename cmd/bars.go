package cmd

import (
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/progress"
)

// newBars returns a reporter that draws bars on a terminal, and elsewhere
// writes an occasional line, so that a log shows that long work is alive.
func newBars(w io.Writer) progress.Reporter {
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return &terminal{out: w}
	}
	return &logbook{out: w, last: time.Now()}
}

// A terminal draws only while a bar is open, so results that a command prints
// between its pieces of work are never drawn over.
type terminal struct {
	out  io.Writer
	mu   sync.Mutex
	bars *mpb.Progress
	open int
}

func (t *terminal) Start(label string, total int64) progress.Bar {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open == 0 {
		t.bars = mpb.New(mpb.WithOutput(t.out), mpb.WithWidth(30))
	}
	t.open++
	style, state := mpb.BarFillerBuilder(mpb.BarStyle()), decor.Percentage(decor.WC{W: 5})
	if total == 0 {
		style, state = mpb.SpinnerStyle().PositionLeft(), decor.Name("", decor.WC{W: 5})
	}
	return &terminalBar{t: t, bar: t.bars.New(total, style, mpb.BarRemoveOnComplete(),
		mpb.AppendDecorators(state, decor.Elapsed(decor.ET_STYLE_GO, decor.WC{W: 7}), decor.Name("  "+label)))}
}

func (t *terminal) Warn(message string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	out := t.out
	if t.open > 0 {
		out = t.bars
	}
	fmt.Fprintln(out, "warning:", option.AsFlags(message))
}

type terminalBar struct {
	t    *terminal
	bar  *mpb.Bar
	once sync.Once
}

func (b *terminalBar) Add(n int64) { b.bar.IncrInt64(n) }

func (b *terminalBar) Done() {
	b.once.Do(func() {
		b.bar.Abort(true)
		b.t.mu.Lock()
		defer b.t.mu.Unlock()
		if b.t.open--; b.t.open == 0 {
			b.t.bars.Wait()
		}
	})
}

const logEvery = 10 * time.Second

type logbook struct {
	out  io.Writer
	mu   sync.Mutex
	last time.Time
	said string
	open []*logBar // the first is the whole work, of which the others are parts
}

func (l *logbook) Start(label string, total int64) progress.Bar {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := &logBar{log: l, label: label, total: total}
	if total > 0 {
		l.open = append(l.open, b)
	}
	return b
}

func (l *logbook) Warn(message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	fmt.Fprintln(l.out, "warning:", option.AsFlags(message))
}

type logBar struct {
	log         *logbook
	label       string
	done, total int64
}

func (b *logBar) Add(n int64) {
	b.log.mu.Lock()
	defer b.log.mu.Unlock()
	b.done += n
	if len(b.log.open) > 0 && time.Since(b.log.last) > logEvery {
		whole := b.log.open[0]
		if line := fmt.Sprintf("%s: %d%%", whole.label, 100*whole.done/whole.total); line != b.log.said {
			b.log.last, b.log.said = time.Now(), line
			fmt.Fprintln(b.log.out, line)
		}
	}
}

func (b *logBar) Done() {
	b.log.mu.Lock()
	defer b.log.mu.Unlock()
	b.log.open = slices.DeleteFunc(b.log.open, func(other *logBar) bool { return other == b })
}
