package ipynb

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/output"
	"github.com/termhood/termhood/kernel/internal/render"
	"github.com/termhood/termhood/kernel/internal/widget"
)

// maxPrinted is the most printed text that is kept of one cell, in bytes.
const maxPrinted = 64 << 20

// An item is one of a cell's outputs: printed text, a failure, or else a display.
type item struct {
	stream  string
	text    []byte
	failure *output.Failure
	display wire.Display
}

// A recorder is a front end that nobody watches: it keeps each cell's final outputs.
type recorder struct {
	mu       sync.Mutex
	items    map[*Cell][]*item
	cell     *Cell // where output goes
	printed  int   // bytes, by the cell
	clearing bool  // whether the next output replaces the cell's others
	// bundles holds the latest content of each display that has an ID.
	bundles map[string]map[string][]byte
}

func newRecorder() *recorder {
	return &recorder{items: map[*Cell][]*item{}, bundles: map[string]map[string][]byte{}}
}

func (r *recorder) begin(c *Cell) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cell, r.printed, r.clearing = c, 0, false
}

// add needs mu.
func (r *recorder) add(next *item) {
	if r.clearing {
		r.clear()
	}
	items := r.items[r.cell]
	// Two pipes have no order between them, so between displays each stream's text is kept together.
	for _, before := range slices.Backward(items) {
		if next.stream == "" || before.stream == "" {
			break
		}
		if before.stream == next.stream {
			before.text = append(before.text, next.text...)
			return
		}
	}
	if last := len(items) - 1; next.stream == "stdout" && last >= 0 && items[last].stream == "stderr" {
		r.items[r.cell] = slices.Insert(items, last, next)
	} else {
		r.items[r.cell] = append(items, next)
	}
}

func (r *recorder) clear() { r.items[r.cell], r.printed, r.clearing = nil, 0, false }

func (r *recorder) Stream(name, text string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.printed > maxPrinted && !r.clearing {
		return
	}
	r.add(&item{stream: name, text: []byte(text)})
	if r.printed += len(text); r.printed > maxPrinted {
		r.add(&item{stream: "stderr", text: fmt.Appendf(nil, "\n(this cell printed over %d MiB; the rest is left out)\n", maxPrinted>>20)})
	}
}

func (r *recorder) Display(d wire.Display) {
	if render.IsFleeting(d.ID) {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if d.ID != "" {
		r.bundles[d.ID] = d.Bundle
	}
	switch d.Kind {
	case wire.DisplayNew, wire.DisplayResult:
		r.add(&item{display: d})
	case wire.DisplayClear:
		if r.clearing = true; !d.Wait {
			r.clear()
		}
	case wire.DisplayUpdate: // seen through bundles
	}
}

func (r *recorder) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(&item{failure: new(output.Fail(err))})
}

func (*recorder) Comm(wire.Comm) {}

func (*recorder) Input(context.Context, string, bool) (string, error) { return "", io.EOF }

// save stores the outputs in their cells.
func (r *recorder) save(cells []*Cell) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range cells {
		var outputs []savedOutput
		for _, it := range r.items[c] {
			outputs = append(outputs, r.saved(it, c))
		}
		if outputs != nil {
			c.Outputs = marshal(outputs)
		}
	}
}

type savedOutput struct {
	Data      map[string]any         `json:"data,omitzero"`
	ErrorName *string                `json:"ename,omitempty"`
	ErrorText *string                `json:"evalue,omitempty"`
	Count     json.RawMessage        `json:"execution_count,omitempty"`
	Metadata  map[string]output.Size `json:"metadata,omitzero"`
	Name      string                 `json:"name,omitempty"`
	Type      string                 `json:"output_type"`
	Text      *Text                  `json:"text,omitempty"`
	Traceback []string               `json:"traceback,omitempty"`
}

func (r *recorder) saved(it *item, c *Cell) savedOutput {
	if it.stream != "" {
		return savedOutput{Type: "stream", Name: it.stream, Text: new(Text(it.text))}
	}
	if f := it.failure; f != nil {
		return savedOutput{Type: "error", ErrorName: &f.Name, ErrorText: &f.Value, Traceback: f.Traceback}
	}
	bundle := it.display.Bundle
	if it.display.ID != "" {
		bundle = r.bundles[it.display.ID]
	}
	rich := output.Encode(bundle)
	delete(rich.Data, widget.ViewType) // its widget ends with the run
	for kind, content := range rich.Data {
		if text, ok := content.(string); ok && output.IsText(kind) {
			rich.Data[kind] = Text(text)
		}
	}
	if it.display.Kind == wire.DisplayResult {
		return savedOutput{Type: "execute_result", Data: rich.Data, Metadata: rich.Metadata, Count: c.Count}
	}
	return savedOutput{Type: "display_data", Data: rich.Data, Metadata: rich.Metadata}
}
