package server

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/message"
)

// A script is an engine whose cells are Go functions, chosen by their code.
// Any other cell has its own code as its result.
type script map[string]func(context.Context, engine.Sink) error

func (s script) Execute(ctx context.Context, cell engine.Cell, sink engine.Sink) error {
	if run := s[cell.Code]; run != nil {
		return run(ctx, sink)
	}
	sink.Display(wire.Display{Kind: wire.DisplayResult, Bundle: text(cell.Code)})
	return nil
}

func (s script) Comm(ctx context.Context, c wire.Comm, sink engine.Sink) error {
	if run := s[c.Type]; run != nil {
		return run(ctx, sink)
	}
	return nil
}

// Complete offers the word before the offset, with an exclamation mark.
func (script) Complete(_ context.Context, code string, offset int) engine.Completion {
	start := strings.LastIndex(code[:offset], " ") + 1
	return engine.Completion{Start: start, End: offset, Matches: []wire.Match{{Text: code[start:offset] + "!"}}}
}

func (script) Inspect(_ context.Context, code string, offset int) map[string][]byte {
	if code == "unknown" {
		return nil
	}
	return text("about " + code[:offset])
}

func text(s string) map[string][]byte { return map[string][]byte{"text/plain": []byte(s)} }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type testKernel struct {
	*testing.T
	message.Connection
	ended chan struct{}
}

func start(t *testing.T, e Engine) *testKernel {
	t.Parallel()
	dir := must(os.MkdirTemp("", "k")) // t.TempDir may be too long for a socket's name
	k := &testKernel{t, message.Connection{
		Transport: "ipc", IP: filepath.Join(dir, "k"), Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5, Key: "secret",
	}, make(chan struct{})}
	s := must(Listen(k.Connection, log.New(io.Discard, "", 0)))
	go func() {
		s.Serve(t.Context(), e)
		close(k.ended)
	}()
	t.Cleanup(func() {
		<-k.ended
		if err := os.Remove(dir); err != nil {
			t.Errorf("the sockets' files outlive the kernel: %v", err)
		}
	})
	return k
}

// dial's deadline only turns a hang into a failure.
func (k *testKernel) dial(port int) net.Conn {
	network, address := k.Address(port)
	c := must(net.Dial(network, address))
	k.Cleanup(func() { _ = c.Close() })
	_ = c.SetDeadline(time.Now().Add(2 * time.Minute))
	return c
}

func (k *testKernel) open(port int, kind zmq4.SocketType, identity string) *zmq4.Conn {
	return must(zmq4.Open(k.dial(port), null.Security(), kind, zmq4.SocketIdentity(identity), false, nil))
}

type client struct {
	*testKernel
	codec                        *message.Codec
	shell, control, stdin, iopub *zmq4.Conn
}

func (k *testKernel) connect(identity string) *client {
	c := &client{
		testKernel: k, codec: must(message.NewCodec("", k.Key)), iopub: k.open(k.IOPub, zmq4.Sub, ""),
		shell: k.open(k.Shell, zmq4.Dealer, identity), control: k.open(k.Control, zmq4.Dealer, identity), stdin: k.open(k.Stdin, zmq4.Dealer, identity),
	}
	c.write(c.iopub, [][]byte{{1}})
	c.expect(c.iopub, `iopub_welcome {"subscription":""}`)
	return c
}

func (c *client) write(on *zmq4.Conn, frames [][]byte) {
	c.Helper()
	if err := on.SendMsg(zmq4.NewMsgFrom(frames...)); err != nil {
		c.Fatal(err)
	}
}

func (c *client) send(on *zmq4.Conn, kind, content string) *message.Message {
	m := c.codec.New(nil, kind, json.RawMessage(content))
	c.write(on, c.codec.Encode(m))
	return m
}

func (c *client) execute(code string) *message.Message {
	return c.send(c.shell, "execute_request", `{"code":"`+code+`"}`)
}

func (c *client) receive(on *zmq4.Conn) *message.Message {
	c.Helper()
	m, err := on.RecvMsg()
	if err != nil {
		c.Fatal(err)
	}
	return must(c.codec.Decode(m.Frames))
}

func describe(m *message.Message) string { return m.Type + " " + string(m.Content) }

func (c *client) expect(on *zmq4.Conn, want string) *message.Message {
	c.Helper()
	m := c.receive(on)
	if got := describe(m); got != want {
		c.Fatalf("got  %s\nwant %s", got, want)
	}
	return m
}

const busy, idle = `status {"execution_state":"busy"}`, `status {"execution_state":"idle"}`

// outputs returns what is published for a request between its busy and its idle.
func (c *client) outputs(request *message.Message) []*message.Message {
	c.Helper()
	var all []*message.Message
	for {
		m := c.receive(c.iopub)
		switch {
		case string(m.Parent) != string(request.Header):
		case all == nil && describe(m) != busy:
			c.Fatalf("%s came before busy", describe(m))
		case describe(m) == idle:
			return all[1:]
		default:
			all = append(all, m)
		}
	}
}

func (c *client) expectOutputs(request *message.Message, want ...string) {
	c.Helper()
	var got []string
	for _, m := range c.outputs(request) {
		got = append(got, describe(m))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		c.Fatalf("outputs (-want +got):\n%s", diff)
	}
}

func (c *client) printed(request *message.Message) (all string, messages int) {
	var b strings.Builder
	for _, m := range c.outputs(request) {
		var content struct{ Text string }
		if m.Type == "stream" && json.Unmarshal(m.Content, &content) == nil {
			b.WriteString(content.Text)
			messages++
		}
	}
	return b.String(), messages
}
