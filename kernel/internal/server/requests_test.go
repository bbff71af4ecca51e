package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/go-zeromq/zmq4"

	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/widget"
)

func okReply(count int) string {
	return fmt.Sprintf(`execute_reply {"status":"ok","execution_count":%d,"payload":[],"user_expressions":{}}`, count)
}

func fail(context.Context, engine.Sink) error { return errors.New("no") }

const failure = `"ename":"error","evalue":"no","traceback":["error: no"]`

func TestOutputsComeInOrderBetweenBusyAndIdle(t *testing.T) {
	c := start(t, script{"cell": func(_ context.Context, sink engine.Sink) error {
		sink.Stream("stdout", "a")
		sink.Stream("stdout", "b")
		sink.Display(wire.Display{ID: "d", Bundle: text("1")})
		sink.Display(wire.Display{Kind: wire.DisplayUpdate, ID: "d", Bundle: text("2")})
		sink.Display(wire.Display{Kind: wire.DisplayClear, Wait: true})
		sink.Display(wire.Display{Kind: wire.DisplayResult, Bundle: text("3")})
		sink.Stream("stderr", "c")
		return nil
	}}).connect("a")
	c.expectOutputs(c.execute("cell"),
		`execute_input {"code":"cell","execution_count":1}`,
		`stream {"name":"stdout","text":"ab"}`,
		`display_data {"data":{"text/plain":"1"},"metadata":{},"transient":{"display_id":"d"}}`,
		`update_display_data {"data":{"text/plain":"2"},"metadata":{},"transient":{"display_id":"d"}}`,
		`clear_output {"wait":true}`,
		`execute_result {"data":{"text/plain":"3"},"metadata":{},"execution_count":1,"transient":{}}`,
		`stream {"name":"stderr","text":"c"}`)
	c.expect(c.shell, okReply(1))
}

func TestASilentRequestLeavesNoTrace(t *testing.T) {
	sinks := make(chan engine.Sink, 1)
	c := start(t, script{"fail": fail, "go": func(_ context.Context, sink engine.Sink) error { sinks <- sink; return nil }}).connect("a")
	visible := c.execute("go")
	c.expect(c.shell, okReply(1))
	c.expectOutputs(c.send(c.shell, "execute_request", `{"code":"x","silent":true,"user_expressions":{"a":"y","b":"fail"}}`))
	c.expect(c.shell, `execute_reply {"status":"ok","execution_count":1,"payload":[],"user_expressions":{`+
		`"a":{"status":"ok","data":{"text/plain":"y"},"metadata":{}},"b":{"status":"error",`+failure+`}}}`)

	(<-sinks).Stream("stdout", "from a goroutine")
	if m := c.expect(c.iopub, `stream {"name":"stdout","text":"from a goroutine"}`); string(m.Parent) != string(visible.Header) {
		t.Errorf("late output has the parent %s, not the last visible cell", m.Parent)
	}
}

func TestAnInterruptStopsTheCellAndAbortsTheQueue(t *testing.T) {
	k := start(t, script{"wait": func(ctx context.Context, sink engine.Sink) error {
		sink.Stream("stdout", "go")
		<-ctx.Done()
		return errors.New("no")
	}})
	c := k.connect("a")
	c.execute("wait")
	queued := c.execute("queued")
	c.send(c.shell, "inspect_request", `{"code":"x"}`)
	for c.receive(c.iopub).Type != "stream" {
	}

	heart := k.open(k.Heartbeat, zmq4.Req, "")
	c.write(heart, [][]byte{{}, []byte("ping")})
	if beat := must(heart.RecvMsg()); string(beat.Bytes()) != "ping" {
		t.Errorf("the heartbeat answered %v", beat)
	}
	c.send(c.control, "kernel_info_request", `{}`)
	if info := describe(c.receive(c.control)); !strings.Contains(info, `"protocol_version":"5.4"`) {
		t.Errorf("got %s", info)
	}
	c.send(c.control, "interrupt_request", `{}`)
	c.expect(c.control, `interrupt_reply {"status":"ok"}`)

	c.expect(c.shell, `execute_reply {"status":"error","execution_count":1,`+failure+`}`)
	c.execute("after")
	c.expect(c.shell, `execute_reply {"status":"aborted","execution_count":1}`)
	c.expectOutputs(queued)
	c.expect(c.shell, `inspect_reply {"status":"ok","found":true,"data":{"text/plain":"about x"},"metadata":{}}`)
	c.expect(c.shell, okReply(2))
}

func TestTheQueueGoesOnIfTheClientAsks(t *testing.T) {
	c := start(t, script{"fail": fail}).connect("a")
	failing := c.send(c.shell, "execute_request", `{"code":"fail","stop_on_error":false,"store_history":false}`)
	c.execute("next")
	c.expectOutputs(failing, `execute_input {"code":"fail","execution_count":0}`, `error {`+failure+`}`)
	c.receive(c.shell)
	c.expect(c.shell, okReply(1))
}

func TestInputGoesToTheClientThatAsked(t *testing.T) {
	k := start(t, script{"ask": func(ctx context.Context, sink engine.Sink) error {
		line, err := sink.Input(ctx, "name?", true)
		sink.Stream("stdout", fmt.Sprint(line, " ", err))
		return nil
	}})
	const question = `input_request {"prompt":"name?","password":true}`
	c, other := k.connect("a"), k.connect("b")
	request := c.execute("ask")
	withdrawn := c.expect(c.stdin, question)
	c.send(c.control, "interrupt_request", `{}`)
	if got, _ := c.printed(request); got != " context canceled" {
		t.Errorf("an interrupted question gave %q", got)
	}

	request = c.execute("ask")
	c.expect(c.stdin, question)
	other.send(other.stdin, "input_reply", `{"value":"from another client"}`)
	c.write(c.stdin, c.codec.Encode(c.codec.New(withdrawn, "input_reply", map[string]string{"value": "late"})))
	c.send(c.stdin, "input_reply", `{"value":"Ada"}`)
	if got, _ := c.printed(request); got != "Ada <nil>" {
		t.Errorf("the answer was %q", got)
	}
	if got, _ := c.printed(c.send(c.shell, "execute_request", `{"code":"ask","allow_stdin":false}`)); got != " EOF" {
		t.Errorf("with no stdin the answer was %q", got)
	}
}

func TestShellReplies(t *testing.T) {
	c := start(t, script{}).connect("a")
	for i, code := range []string{"ab", "b", "ab"} {
		c.execute(code)
		c.expect(c.shell, okReply(i+1))
	}
	for _, test := range [][3]string{
		{"complete", `{"code":"𝛼é 𝛽x y","cursor_pos":5}`, `"matches":["𝛽x!"],"cursor_start":3,"cursor_end":5`},
		{"complete", `{"code":"é x","cursor_pos":99}`, `"matches":["x!"],"cursor_start":2,"cursor_end":3`},
		{"complete", `{"code":"é x","cursor_pos":-1}`, `"cursor_start":0,"cursor_end":0`},
		{"complete", `{"code":7}`, `"status":"error"`},
		{"inspect", `{"code":"𝛼βγ","cursor_pos":2}`, `"about 𝛼β"`},
		{"inspect", `{"code":"unknown"}`, `"found":false,"data":{}`},
		{"is_complete", `{"code":"fmt.Println?"}`, `{"status":"complete"}`},
		{"history", `{"hist_access_type":"tail","n":2}`, `"history":[[1,2,"b"],[1,3,"ab"]]`},
		{"history", `{"hist_access_type":"tail","n":1,"output":true}`, `"history":[[1,3,["ab","ab"]]]`},
		{"history", `{"hist_access_type":"range","start":1,"stop":2}`, `"history":[[1,1,"ab"]]`},
		{"history", `{"hist_access_type":"range","session":-1}`, `"history":[]`},
		{"history", `{"hist_access_type":"search","pattern":"?b*","unique":true}`, `"history":[[1,3,"ab"]]`},
		{"execute", `{"code":"?strings.Cut"}`, `"payload":[{"source":"page","data":{"text/plain":"about strings.Cut"}`},
		{"execute", `{"code":"unknown?"}`, `"evalue":"nothing is known of unknown"`},
		{"execute", `[]`, `"status":"error","execution_count":5`},
	} {
		c.send(c.shell, test[0]+"_request", test[1])
		if got := describe(c.receive(c.shell)); !strings.HasPrefix(got, test[0]+"_reply") || !strings.Contains(got, test[2]) {
			t.Errorf("%s %s:\ngot  %s\nwant %s", test[0], test[1], got, test[2])
		}
	}
}

func TestComms(t *testing.T) {
	c := start(t, script{
		"open": func(_ context.Context, sink engine.Sink) error {
			sink.Comm(wire.Comm{Type: "comm_open", ID: "lost", Target: widget.Target})
			sink.Comm(wire.Comm{Type: "comm_open", ID: "w", Target: widget.Target})
			return nil
		},
		widget.RollCall: func(_ context.Context, sink engine.Sink) error {
			sink.Comm(wire.Comm{Type: widget.RollCall, ID: "w", Target: widget.Target})
			return nil
		},
		"comm_msg": func(_ context.Context, sink engine.Sink) error {
			sink.Comm(wire.Comm{Type: widget.Capture, ID: "w"})
			return errors.New("no")
		},
	}).connect("a")
	c.expectOutputs(c.send(c.shell, "comm_open", `{"comm_id":"x","target_name":"other"}`), `comm_close {"comm_id":"x","data":{}}`)
	c.execute("open")
	c.expect(c.shell, okReply(1))
	c.send(c.shell, "comm_info_request", `{}`)
	c.expect(c.shell, `comm_info_reply {"status":"ok","comms":{"w":{"target_name":"jupyter.widget"}}}`)
	c.send(c.shell, "comm_info_request", `{"target_name":"other"}`)
	c.expect(c.shell, `comm_info_reply {"status":"ok","comms":{}}`)

	c.expectOutputs(c.send(c.shell, "comm_msg", `{"comm_id":"lost","data":{}}`))
	move := c.send(c.shell, "comm_msg", `{"comm_id":"w","data":{}}`)
	capture := func(id string) string {
		return `comm_msg {"comm_id":"w","data":{"method":"update","state":{"msg_id":"` + id + `"},"buffer_paths":[]}}`
	}
	// An output that is not released swallows the status for which the control waits.
	c.expectOutputs(move, capture(move.ID), `error {`+failure+`}`, capture(""))
}

func TestShutdownEndsARunningCell(t *testing.T) {
	running := make(chan struct{})
	c := start(t, script{"wait": func(ctx context.Context, _ engine.Sink) error {
		close(running)
		<-ctx.Done()
		return ctx.Err()
	}}).connect("a")
	c.execute("wait")
	<-running
	request := c.send(c.control, "shutdown_request", `{"restart":true}`)
	<-c.ended
	c.expect(c.control, `shutdown_reply {"status":"ok","restart":true}`)
	c.expectOutputs(request)
}
