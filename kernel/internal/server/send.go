package server

import (
	"strings"

	"github.com/termhood/termhood/kernel/internal/message"
	"github.com/termhood/termhood/kernel/internal/output"
)

// A status begins every reply.
type status struct {
	Status string `json:"status"`
}

var ok, failed, aborted = status{"ok"}, status{"error"}, status{"aborted"}

type errorReply struct {
	status
	output.Failure
}

// reply answers r, unless it is of a type that gets no answer.
func (s *Server) reply(r *request, content any) {
	if kind, asks := strings.CutSuffix(r.Type, "_request"); asks {
		r.socket.Reply(r.from, s.codec.Encode(s.codec.New(r.Message, kind+"_reply", content)))
	}
}

// publish tells every client of something that stems from r, which may be nil.
func (s *Server) publish(r *request, kind string, content any) {
	s.broadcast(s.compose(r, kind, content))
}

func (s *Server) compose(r *request, kind string, content any) *message.Message {
	if r == nil {
		return s.codec.New(nil, kind, content)
	}
	return s.codec.New(r.Message, kind, content)
}

func (s *Server) broadcast(m *message.Message) {
	m.Route = [][]byte{[]byte(m.Type)}
	s.iopub.Broadcast(s.codec.Encode(m))
}
