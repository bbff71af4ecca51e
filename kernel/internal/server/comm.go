package server

import (
	"context"
	"encoding/json"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/output"
	"github.com/termhood/termhood/kernel/internal/widget"
)

type commContent struct {
	ID     string          `json:"comm_id"`
	Target string          `json:"target_name,omitempty"`
	Data   json.RawMessage `json:"data"`
}

func (s *Server) comm(ctx context.Context, r *request, c commContent) any {
	if r.Type == "comm_open" { // the kernel opens its widgets' comms itself, and has no other target
		s.publish(r, "comm_close", commContent{ID: c.ID, Data: json.RawMessage("{}")})
		return nil
	}
	if _, open := s.sink.openComms()[c.ID]; open {
		s.deliver(ctx, r, wire.Comm{Type: r.Type, ID: c.ID, Data: c.Data, Metadata: r.Metadata, Buffers: r.Buffers})
	}
	return nil
}

func (s *Server) deliver(ctx context.Context, r *request, c wire.Comm) {
	s.sink.direct(audience{request: r}, func() {
		if err := s.engine.Comm(ctx, c, s.sink); err != nil {
			s.sink.lockAndFlush()
			s.publish(r, "error", output.Fail(err))
		}
	})
}

type commTarget struct {
	Target string `json:"target_name"`
}

type commInfoReply struct {
	status
	Comms map[string]commTarget `json:"comms"`
}

// commInfo asks the worker, since widgets die with it, and a reloaded page
// waits for ever on the state of any widget that is listed here.
func (s *Server) commInfo(ctx context.Context, r *request, wanted commTarget) any {
	if s.sink.forgetComms() {
		s.deliver(ctx, r, wire.Comm{Type: widget.RollCall})
	}
	reply := commInfoReply{ok, map[string]commTarget{}}
	for id, target := range s.sink.openComms() {
		if wanted.Target == "" || wanted.Target == target {
			reply.Comms[id] = commTarget{target}
		}
	}
	return reply
}
