// Package widget is the kernel's side of the Jupyter widgets protocol, version
// 2.1.0, which ipywidgets 8 speaks. The front end brings all the JavaScript.
package widget

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"sync"

	"github.com/termhood/termhood/kernel/internal/engine/host"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

const (
	// Target is the comm target of every widget.
	Target = "jupyter.widget"
	// ViewType is the MIME type of an output that shows a widget.
	ViewType = "application/vnd.jupyter.widget-view+json"
)

// Comm types that pass only between the worker and the kernel.
const (
	// Capture asks the kernel to send [CaptureMessage]: only it knows the current request's ID.
	Capture = "capture"
	// Release asks it to undo Capture.
	Release = "release"
	// RollCall asks the worker which widgets it has, and is also each one's answer.
	RollCall = "roll_call"
)

// A State is some attributes of a widget, by the protocol's names.
type State map[string]any

// A Model is one widget, whose state the worker and the front ends share.
type Model struct {
	id string
	// changed hears of the attributes that a front end has set. It may be nil.
	changed func(context.Context, State) error

	mu    sync.Mutex
	state State
}

// models maps the ID of each open widget to its *Model.
var models sync.Map

// Open makes a widget of one of the standard kinds, such as "IntSlider" or "Output".
func Open(kind string, state State, changed func(context.Context, State) error) *Model {
	m := &Model{id: rand.Text(), changed: changed, state: identity(kind)}
	maps.Copy(m.state, state)
	models.Store(m.id, m)
	host.HandleComms(receive)
	open := message(m.id, "", m.state)
	open.Type, open.Target, open.Metadata = "comm_open", Target, json.RawMessage(`{"version":"2.1.0"}`)
	host.Comm(open)
	return m
}

// identity returns the attributes by which a front end finds a kind's code.
func identity(kind string) State {
	module, version := "@jupyter-widgets/controls", "2.0.0"
	if kind == "Output" {
		module, version = "@jupyter-widgets/output", "1.0.0"
	}
	state := State{
		"_model_name": kind + "Model", "_model_module": module, "_model_module_version": version,
		"_view_name": kind + "View", "_view_module": module, "_view_module_version": version,
	}
	if kind == "DescriptionStyle" {
		state["_view_name"], state["_view_module"] = "StyleView", "@jupyter-widgets/base"
	}
	return state
}

// Reference is how another widget's state names m.
func (m *Model) Reference() string { return "IPY_MODEL_" + m.id }

// View is the content of type [ViewType] that shows m.
func (m *Model) View() []byte {
	return fmt.Appendf(nil, `{"version_major":2,"version_minor":0,"model_id":%q}`, m.id)
}

// Capture makes an Output widget take all that the current request puts out from now on.
func (m *Model) Capture() { host.Comm(wire.Comm{Type: Capture, ID: m.id}) }

// Release undoes Capture.
func (m *Model) Release() { host.Comm(wire.Comm{Type: Release, ID: m.id}) }

// CaptureMessage tells the Output widget id to take the output of a request, or of none.
func CaptureMessage(id, request string) wire.Comm {
	return message(id, "update", State{"msg_id": request})
}

type data struct {
	Method      string     `json:"method,omitempty"`
	State       State      `json:"state"`
	BufferPaths [][]string `json:"buffer_paths"`
}

func message(id, method string, state State) wire.Comm {
	encoded, err := json.Marshal(data{Method: method, State: state, BufferPaths: [][]string{}})
	if err != nil {
		panic(err) // callers pass only finite numbers, text and decoded JSON
	}
	return wire.Comm{Type: "comm_msg", ID: id, Data: encoded}
}

func receive(ctx context.Context, c wire.Comm) error {
	switch c.Type {
	case RollCall:
		for id := range models.Range {
			host.Comm(wire.Comm{Type: RollCall, ID: id.(string), Target: Target})
		}
	case "comm_close":
		models.Delete(c.ID)
	case "comm_msg":
		if m, ok := models.Load(c.ID); ok {
			return m.(*Model).receive(ctx, c.Data)
		}
	}
	return nil
}

func (m *Model) receive(ctx context.Context, encoded json.RawMessage) error {
	var d data
	if err := json.Unmarshal(encoded, &d); err != nil {
		return fmt.Errorf("reading a widget's message: %w", err)
	}
	state := m.merge(d.State)
	switch {
	case d.Method == "request_state":
		host.Comm(message(m.id, "update", state))
	case d.Method == "update" && m.changed != nil:
		host.Comm(message(m.id, "echo_update", d.State)) // for the other front ends
		return m.changed(ctx, d.State)
	}
	return nil
}

// merge records a change and returns a copy of the whole state.
func (m *Model) merge(change State) State {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.Copy(m.state, change)
	return maps.Clone(m.state)
}
