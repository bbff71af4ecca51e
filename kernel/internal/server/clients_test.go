package server

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-zeromq/zmq4"

	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/message"
	"github.com/termhood/termhood/kernel/internal/socket"
)

func TestBadMessagesRunNothing(t *testing.T) {
	c := start(t, script{}).connect("a")
	request := func(codec *message.Codec) [][]byte {
		return codec.Encode(codec.New(nil, "execute_request", map[string]string{"code": "x"}))
	}
	good := request(c.codec)
	c.write(c.shell, good)
	c.expect(c.shell, okReply(1))

	altered := request(c.codec)
	altered[5] = []byte(`{"code":"y"}`)
	capitals := slices.Clone(good)
	capitals[1] = []byte(strings.ToUpper(string(good[1])))
	for _, frames := range [][][]byte{
		good, capitals, altered, request(must(message.NewCodec("", "wrong"))), request(must(message.NewCodec("", ""))),
		request(c.codec)[:5], {[]byte("noise")},
	} {
		c.write(c.shell, frames)
	}
	c.expectOutputs(c.send(c.shell, "no_such_request", `{}`))
	c.execute("z")
	c.expect(c.shell, okReply(2))
}

func (c *client) expectHangUp(r io.Reader) {
	c.Helper()
	if _, err := io.Copy(io.Discard, r); errors.Is(err, os.ErrDeadlineExceeded) {
		c.Error("the connection stayed open")
	}
}

func TestBadConnectionsHarmNoOther(t *testing.T) {
	k := start(t, script{})
	k.dial(k.Shell) // and say nothing
	k.dial(k.IOPub)
	c := k.connect("a")

	greeting := make([]byte, 64)
	greeting[0], greeting[9], greeting[10] = 0xff, 0x7f, 3
	copy(greeting[12:], "NULL")
	long := func(flags byte, size uint64) []byte { return binary.BigEndian.AppendUint64([]byte{flags | 2}, size) }
	for _, handshake := range [][]byte{long(4, 1<<40), []byte("\x04\x08\x05READY\x01a")} {
		raw := k.dial(k.Shell)
		must(raw.Write(slices.Concat(greeting, handshake)))
		c.expectHangUp(raw)
	}
	for _, frames := range [][]byte{
		long(0, socket.MaxMessage+1), long(0, 1<<63),
		slices.Concat([]byte{1, 1, 'a'}, long(0, socket.MaxMessage)), slices.Repeat([]byte{1, 0}, 2000),
	} {
		conn := k.open(k.Shell, zmq4.Dealer, "")
		must(conn.Write(frames))
		c.expectHangUp(conn)
	}

	if err := c.shell.SendCmd(zmq4.CmdPing, []byte{0, 0}); err != nil || must(c.shell.RecvCmd()).Name != zmq4.CmdPong {
		t.Errorf("no answer to a ping: %v", err)
	}
	c.execute("x")
	c.expect(c.shell, okReply(1))
}

func TestAFloodOfLinesIsBatched(t *testing.T) {
	var want strings.Builder
	for i := range 200_000 {
		fmt.Fprintln(&want, i)
	}
	c := start(t, script{"flood": func(_ context.Context, sink engine.Sink) error {
		for line := range strings.Lines(want.String()) {
			sink.Stream("stdout", line)
		}
		return nil
	}}).connect("a")
	if got, messages := c.printed(c.execute("flood")); got != want.String() || messages > 1000 {
		t.Errorf("got %d of %d bytes, in %d messages", len(got), want.Len(), messages)
	}
}

func TestAStalledSubscriberIsCutOff(t *testing.T) {
	const megabytes = 70
	k := start(t, script{"flood": func(_ context.Context, sink engine.Sink) error {
		for range megabytes {
			sink.Stream("stdout", strings.Repeat("x", 1<<20))
		}
		return nil
	}})
	stalled, c := k.connect("stalled"), k.connect("a")
	if got, _ := c.printed(c.execute("flood")); len(got) != megabytes<<20 {
		t.Errorf("the other client got %d bytes", len(got))
	}
	c.expectHangUp(stalled.iopub)
}

func TestRepliesFollowAClientThatReconnects(t *testing.T) {
	running, release := make(chan struct{}), make(chan struct{})
	k := start(t, script{"wait": func(context.Context, engine.Sink) error {
		close(running)
		<-release
		return nil
	}})
	before, other := k.connect("a"), k.connect("b")
	request := before.execute("wait")
	<-running
	after := k.connect("a")
	if err := after.shell.SendCmd(zmq4.CmdPing, []byte{0, 0}); err != nil { // its answer shows that the kernel knows the connection
		t.Fatal(err)
	}
	must(after.shell.RecvCmd())
	close(release)
	after.expect(after.shell, okReply(1))
	other.expectOutputs(request, `execute_input {"code":"wait","execution_count":1}`)
	other.execute("x")
	other.expect(other.shell, okReply(2))
}
