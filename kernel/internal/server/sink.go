package server

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/output"
	"github.com/termhood/termhood/kernel/internal/widget"
)

// Printed text is sent in batches, since a Jupyter server throttles a kernel
// that sends over a thousand messages a second.
const (
	batchTime = 50 * time.Millisecond
	batchSize = 1 << 20
)

// An audience says what becomes of output.
type audience struct {
	request *request // the output's parent
	count   int      // the number of a result
	silent  bool
	stdin   bool // whether the client answers input requests
}

// A sink publishes what the engine puts out.
type sink struct {
	server *Server
	echoes echoCount

	mu       sync.Mutex
	audience audience
	pending  []batch
	captures []string          // the Output widgets that take the request's output
	result   map[string][]byte // of the request being served
	comms    map[string]string // the target of each open comm
}

type batch struct {
	stream string
	text   []byte
}

// direct sends the output of run to an audience, and returns the bundle of its
// result, if any. Later output, from goroutines, goes to the latest visible cell.
func (k *sink) direct(to audience, run func()) map[string][]byte {
	after, _ := k.turnTo(to)
	if to.request.Type == "execute_request" && !to.silent {
		after = audience{request: to.request, count: to.count}
	}
	run()
	k.release()
	_, result := k.turnTo(after)
	return result
}

func (k *sink) turnTo(next audience) (before audience, result map[string][]byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.flush()
	before, result = k.audience, k.result
	k.audience, k.result, k.captures = next, nil, nil
	return before, result
}

// flush sends the printed text that is pending. It needs mu.
func (k *sink) flush() {
	for _, b := range k.pending {
		k.add("stream", map[string]string{"name": b.stream, "text": string(b.text)})
	}
	k.pending = nil
}

// add publishes an output. It needs mu.
func (k *sink) add(kind string, content any) {
	if len(k.captures) > 0 {
		k.echoes.Add(1)
	}
	k.server.publish(k.audience.request, kind, content)
}

func (k *sink) lockAndFlush() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.flush()
}

func (k *sink) Stream(name, text string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.audience.silent || text == "" {
		return
	}
	if len(k.pending) == 0 {
		time.AfterFunc(batchTime, k.lockAndFlush)
	}
	i := slices.IndexFunc(k.pending, func(b batch) bool { return b.stream == name })
	if i < 0 {
		i, k.pending = len(k.pending), append(k.pending, batch{stream: name})
	}
	if k.pending[i].text = append(k.pending[i].text, text...); len(k.pending[i].text) >= batchSize {
		k.flush()
	}
}

type displayContent struct {
	output.Rich
	Count     *int              `json:"execution_count,omitempty"`
	Transient map[string]string `json:"transient"`
}

func (k *sink) Display(d wire.Display) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if d.Kind == wire.DisplayResult {
		k.result = d.Bundle
	}
	if k.audience.silent {
		return
	}
	k.flush()
	content := displayContent{Rich: output.Encode(d.Bundle), Transient: map[string]string{}}
	if d.ID != "" {
		content.Transient["display_id"] = d.ID
	}
	switch parent := k.audience.request; d.Kind {
	case wire.DisplayNew:
		k.add("display_data", content)
	case wire.DisplayUpdate:
		k.server.publish(parent, "update_display_data", content)
	case wire.DisplayResult:
		content.Count = &k.audience.count
		k.add("execute_result", content)
	case wire.DisplayClear:
		k.server.publish(parent, "clear_output", map[string]bool{"wait": d.Wait})
	}
}

func (k *sink) Comm(c wire.Comm) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.flush()
	switch c.Type {
	case widget.RollCall:
		k.comms[c.ID] = c.Target
		return
	case widget.Capture:
		if k.audience.request == nil {
			return
		}
		k.captures = append(k.captures, c.ID)
		c = widget.CaptureMessage(c.ID, k.audience.request.ID)
	case widget.Release:
		k.captures = slices.DeleteFunc(k.captures, func(id string) bool { return id == c.ID })
		c = widget.CaptureMessage(c.ID, "")
	case "comm_open":
		k.comms[c.ID] = c.Target
	case "comm_close":
		delete(k.comms, c.ID)
	}
	m := k.server.compose(k.audience.request, c.Type, commContent{ID: c.ID, Target: c.Target, Data: c.Data})
	m.Metadata, m.Buffers = c.Metadata, c.Buffers
	k.server.broadcast(m)
}

// release frees the Output widgets that still take the request's output. One that is
// not freed swallows the request's idle status, for which its control waits before it sends another change.
func (k *sink) release() {
	k.mu.Lock()
	held := slices.Clone(k.captures)
	k.mu.Unlock()
	for _, id := range held {
		k.Comm(wire.Comm{Type: widget.Release, ID: id})
	}
}

// closeComms takes the controls off the page, since no kernel will answer them any more.
func (k *sink) closeComms() {
	for id := range k.openComms() {
		k.Comm(wire.Comm{Type: "comm_close", ID: id, Data: json.RawMessage("{}")})
	}
}

// openComms returns the target of each open comm.
func (k *sink) openComms() map[string]string {
	k.mu.Lock()
	defer k.mu.Unlock()
	return maps.Clone(k.comms)
}

// forgetComms empties the list of open comms, and reports whether it had any.
func (k *sink) forgetComms() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	defer clear(k.comms)
	return len(k.comms) > 0
}

func (k *sink) Input(ctx context.Context, prompt string, password bool) (string, error) {
	k.mu.Lock()
	k.flush()
	to := k.audience
	k.mu.Unlock()
	if !to.stdin {
		return "", io.EOF
	}
	return k.server.ask(ctx, to.request, prompt, password)
}
