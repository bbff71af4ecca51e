package server

import (
	"context"
	"encoding/json"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/termhood/termhood/kernel/internal/socket"
)

// A keyboard carries answers from the stdin socket to the one question that is open.
type keyboard struct {
	turn sync.Mutex
	open atomic.Pointer[question]
}

type question struct {
	id      string // of the input request
	client  string
	answers chan string
}

type inputRequest struct {
	Prompt   string `json:"prompt"`
	Password bool   `json:"password"`
}

// endOfInput is what a console answers for Ctrl-D.
const endOfInput = "\x04"

// ask puts a question to the client that sent r.
func (s *Server) ask(ctx context.Context, r *request, prompt string, password bool) (string, error) {
	s.keyboard.turn.Lock()
	defer s.keyboard.turn.Unlock()
	client := s.awaitStdin(ctx, r.from.Identity)
	if client == nil {
		return "", io.EOF
	}
	m := s.codec.New(r.Message, "input_request", inputRequest{prompt, password})
	q := &question{id: m.ID, client: client.Identity, answers: make(chan string, 1)}
	s.keyboard.open.Store(q)
	defer s.keyboard.open.Store(nil)
	client.Send(s.codec.Encode(m))
	select {
	case line := <-q.answers:
		if line == endOfInput {
			return "", io.EOF
		}
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// awaitStdin gives a client that has only just connected its shell socket a
// moment to connect its stdin socket too. It returns nil if there is none.
func (s *Server) awaitStdin(ctx context.Context, identity string) *socket.Peer {
	poll(ctx, time.Second, func() bool { return s.stdin.Find(identity) != nil })
	return s.stdin.Find(identity)
}

// answer drops the answer to a question that an interrupt has withdrawn.
func (k *keyboard) answer(r *request) {
	var content struct{ Value string }
	var parent struct {
		ID string `json:"msg_id"`
	}
	q := k.open.Load()
	if q == nil || r.Type != "input_reply" || r.from.Identity != q.client ||
		json.Unmarshal(r.Content, &content) != nil || json.Unmarshal(r.Parent, &parent) != nil {
		return
	}
	if parent.ID == q.id || parent.ID == "" { // jupyter_client names no parent
		select {
		case q.answers <- content.Value:
		default:
		}
	}
}
