// Package server speaks the Jupyter protocol on behalf of an engine.
package server

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"sync"
	"sync/atomic"

	"github.com/go-zeromq/zmq4"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/message"
	"github.com/termhood/termhood/kernel/internal/output"
	"github.com/termhood/termhood/kernel/internal/socket"
)

// An Engine runs cells. See [engine.Session].
type Engine interface {
	Execute(ctx context.Context, cell engine.Cell, sink engine.Sink) error
	Comm(ctx context.Context, message wire.Comm, sink engine.Sink) error
	Complete(ctx context.Context, code string, offset int) engine.Completion
	Inspect(ctx context.Context, code string, offset int) map[string][]byte
}

// A Server is a kernel's five sockets and the state of its conversation.
type Server struct {
	codec                                   *message.Codec
	log                                     *log.Logger
	shell, control, stdin, iopub, heartbeat *socket.Socket
	sockets                                 []*socket.Socket

	engine   Engine
	sink     *sink
	keyboard keyboard
	stop     context.CancelFunc
	// cancel interrupts the shell request that is being served.
	cancel   atomic.Pointer[context.CancelFunc]
	received atomic.Int64 // requests so far
	// lastExecute is the serial of the latest request to run a cell.
	lastExecute atomic.Int64

	// Only the shell's goroutine uses these.
	count        int
	history      []entry
	abortThrough int64 // execute requests up to this serial number are aborted
}

type request struct {
	*message.Message
	socket *socket.Socket
	from   *socket.Peer
	serial int64
}

// Listen binds the sockets that a connection file names.
func Listen(c message.Connection, logger *log.Logger) (*Server, error) {
	codec, err := message.NewCodec(c.Scheme, c.Key)
	if err != nil {
		return nil, fault.Inputf("%w", err)
	}
	s := &Server{codec: codec, log: logger}
	s.sink = &sink{server: s, comms: map[string]string{}}
	listen := func(kind zmq4.SocketType, port int) (bound *socket.Socket) {
		if err == nil {
			network, address := c.Address(port)
			if bound, err = socket.Listen(kind, network, address); err == nil {
				s.sockets = append(s.sockets, bound)
			}
		}
		return bound
	}
	s.iopub, s.stdin = listen(zmq4.XPub, c.IOPub), listen(zmq4.Router, c.Stdin)
	s.shell, s.control = listen(zmq4.Router, c.Shell), listen(zmq4.Router, c.Control)
	s.heartbeat = listen(zmq4.Rep, c.Heartbeat)
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *Server) close() {
	var closed sync.WaitGroup
	for _, bound := range s.sockets {
		closed.Go(bound.Close)
	}
	closed.Wait()
}

// Serve answers clients until one asks for a shutdown or ctx ends, and closes the sockets.
func (s *Server) Serve(ctx context.Context, e Engine) {
	ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	defer s.close()
	s.engine = e

	go s.heartbeat.Serve((*socket.Peer).Send, s.log)
	go s.iopub.Serve(s.subscribe, s.log)
	go s.stdin.Serve(s.decoded(s.stdin, s.keyboard.answer), s.log)
	var loops sync.WaitGroup
	loops.Go(func() { s.loop(ctx, s.shell, s.serveShell) })
	loops.Go(func() { s.loop(ctx, s.control, s.serveControl) })
	loops.Wait()
}

// maxWaiting is far more requests than any notebook has cells. Past it, clients wait.
const maxWaiting = 1 << 16

// loop serves a socket's requests one at a time, in order of arrival.
func (s *Server) loop(ctx context.Context, on *socket.Socket, serve func(context.Context, *request)) {
	waiting := make(chan *request, maxWaiting)
	go on.Serve(s.decoded(on, func(r *request) {
		select {
		case waiting <- r:
		case <-ctx.Done():
		}
	}), s.log)
	for ctx.Err() == nil {
		select {
		case r := <-waiting:
			serve(ctx, r)
		case <-ctx.Done():
		}
	}
}

func (s *Server) decoded(on *socket.Socket, handle func(*request)) socket.Handler {
	return func(from *socket.Peer, frames [][]byte) {
		m, err := s.codec.Decode(frames)
		if err != nil {
			s.log.Printf("dropped a message: %v", err)
			return
		}
		if m.Type == "comm_msg" {
			s.sink.echoes.Add(-1)
		}
		r := &request{Message: m, socket: on, from: from, serial: s.received.Add(1)}
		if m.Type == "execute_request" {
			s.lastExecute.Store(r.serial)
		}
		handle(r)
	}
}

// subscribe welcomes a subscriber, which tells it that it will miss nothing
// from now on. It is sent every topic, and filters them itself.
func (s *Server) subscribe(from *socket.Peer, frames [][]byte) {
	if len(frames[0]) == 0 || frames[0][0] != 1 {
		return
	}
	topic := frames[0][1:]
	welcome := s.codec.New(nil, "iopub_welcome", map[string]string{"subscription": string(topic)})
	welcome.Route = [][]byte{topic}
	s.iopub.Join(from, s.codec.Encode(welcome))
}

// Interrupt stops the cell that is running, if one is.
func (s *Server) Interrupt() {
	if cancel := s.cancel.Load(); cancel != nil {
		(*cancel)()
	}
}

// A handler serves one type of request, and returns its reply's content, or nil for no reply.
type handler func(*Server, context.Context, *request) (any, error)

var shellHandlers = map[string]handler{
	"kernel_info_request": (*Server).kernelInfo,
	"shutdown_request":    with((*Server).shutdown),
	"execute_request":     (*Server).execute,
	"complete_request":    with((*Server).complete),
	"inspect_request":     with((*Server).inspect),
	"is_complete_request": with((*Server).isComplete),
	"history_request":     with((*Server).recall),
	"comm_info_request":   with((*Server).commInfo),
	"comm_open":           with((*Server).comm),
	"comm_msg":            with((*Server).comm),
	"comm_close":          with((*Server).comm),
}

var controlHandlers = map[string]handler{
	"kernel_info_request": (*Server).kernelInfo,
	"shutdown_request":    with((*Server).shutdown),
	"interrupt_request":   func(*Server, context.Context, *request) (any, error) { return ok, nil },
}

// with makes a handler of a method that takes the request's decoded content.
func with[C any](serve func(*Server, context.Context, *request, C) any) handler {
	return func(s *Server, ctx context.Context, r *request) (any, error) {
		var content C
		if err := json.Unmarshal(r.Content, &content); err != nil {
			return nil, err
		}
		return serve(s, ctx, r, content), nil
	}
}

func (s *Server) serveShell(ctx context.Context, r *request) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.cancel.Store(&cancel)
	s.dispatch(ctx, r, shellHandlers[r.Type])
}

func (s *Server) serveControl(ctx context.Context, r *request) {
	if r.Type == "interrupt_request" {
		s.Interrupt() // before any broadcast, which a flood of output may hold up
	}
	s.dispatch(ctx, r, controlHandlers[r.Type])
}

func (s *Server) dispatch(ctx context.Context, r *request, handle handler) {
	s.publish(r, "status", map[string]string{"execution_state": "busy"})
	defer s.publish(r, "status", map[string]string{"execution_state": "idle"})
	if r.Type == "shutdown_request" {
		s.sink.closeComms()
	}
	if handle == nil {
		s.log.Printf("ignored a message of type %q", r.Type)
		return
	}
	var content any
	err := fault.Guard(func() (err error) {
		content, err = handle(s, ctx, r)
		return err
	})()
	if err != nil {
		s.log.Printf("%s: %v", r.Type, err)
		content = errorReply{failed, output.Fail(fmt.Errorf("%s: %w", r.Type, err))}
	}
	s.reply(r, content)
}
