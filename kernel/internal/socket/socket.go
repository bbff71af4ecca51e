// Package socket serves ZeroMQ sockets on zmq4's connections.
//
// zmq4's own sockets shake hands inside their accept loop, share one unbounded
// queue among all subscribers, and trust a frame's declared length. Here each
// connection stands alone, so that no client can stall or exhaust the kernel.
package socket

import (
	"errors"
	"io/fs"
	"log"
	"maps"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/termhood/termhood/internal/fault"
)

// A Handler is given each message of a peer in turn. Peers are served side by side.
type Handler func(from *Peer, frames [][]byte)

// A Socket listens at one address.
type Socket struct {
	listener net.Listener
	kind     zmq4.SocketType

	mu     sync.Mutex
	conns  map[net.Conn]bool
	peers  []*Peer        // oldest first
	joined map[*Peer]bool // the peers that Broadcast reaches
	closed bool
}

// Listen binds a socket to an address of the network "tcp" or "unix".
func Listen(kind zmq4.SocketType, network, address string) (*Socket, error) {
	if network == "unix" {
		if info, err := os.Lstat(address); err == nil && info.Mode().Type() == fs.ModeSocket {
			_ = os.Remove(address) // left by a kernel that was killed; Listen reports a failure
		}
	}
	listener, err := net.Listen(network, address)
	if err != nil {
		return nil, err
	}
	return &Socket{listener: listener, kind: kind, conns: map[net.Conn]bool{}, joined: map[*Peer]bool{}}, nil
}

// Serve accepts clients until the socket is closed.
func (s *Socket) Serve(handle Handler, logger *log.Logger) {
	for {
		c, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // out of descriptors, which may pass
			logger.Print(err)
			time.Sleep(time.Second)
			continue
		}
		go func() {
			defer func() { _ = c.Close() }()
			// zmq4 panics on some malformed handshakes.
			if err := fault.Guard(func() error { return s.converse(c, handle) })(); errors.Is(err, errTooLarge) {
				logger.Printf("dropped a connection: %v", errTooLarge)
			}
		}()
	}
}

func (s *Socket) converse(c net.Conn, handle Handler) error {
	if !s.change(func() { s.conns[c] = true }) {
		return nil
	}
	defer s.change(func() { delete(s.conns, c) })
	p, err := shakeHands(c, s.kind)
	if err != nil {
		return err
	}
	defer p.close()
	go p.writeLoop()
	s.change(func() { s.peers = append(s.peers, p) })
	defer s.change(func() {
		s.peers = slices.DeleteFunc(s.peers, func(q *Peer) bool { return q == p })
		delete(s.joined, p)
	})
	for {
		frames, err := p.receive()
		if err != nil {
			return err
		}
		if len(frames) > 0 {
			handle(p, frames)
		}
	}
}

// change runs f under the lock, and reports whether the socket is still open.
func (s *Socket) change(f func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	return !s.closed
}

// Find returns the newest peer that has an identity, or nil: a client that
// reconnects is the same client.
func (s *Socket) Find(identity string) *Peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range slices.Backward(s.peers) {
		if identity != "" && p.Identity == identity {
			return p
		}
	}
	return nil
}

// Reply sends a message to the client that p is or was a connection of.
func (s *Socket) Reply(p *Peer, frames [][]byte) {
	if newest := s.Find(p.Identity); newest != nil {
		p = newest
	}
	p.Send(frames)
}

// Join sends a peer a first message, and from then on every broadcast.
func (s *Socket) Join(p *Peer, first [][]byte) {
	s.change(func() {
		p.Send(first)
		s.joined[p] = true
	})
}

// Broadcast sends a message to each peer that has joined.
func (s *Socket) Broadcast(frames [][]byte) {
	var peers []*Peer
	s.change(func() { peers = slices.Collect(maps.Keys(s.joined)) })
	for _, p := range peers {
		p.Send(frames)
	}
}

// drainTime is short, since a client that asks for a shutdown soon follows it with signals.
const drainTime = 500 * time.Millisecond

// Close sends what is queued and ends every connection.
func (s *Socket) Close() {
	_ = s.listener.Close()
	var peers []*Peer
	s.change(func() { s.closed, peers = true, slices.Clone(s.peers) })
	var drained sync.WaitGroup
	for _, p := range peers {
		drained.Go(func() { p.drain(drainTime) })
	}
	drained.Wait()
	s.change(func() {
		for c := range s.conns {
			_ = c.Close()
		}
	})
}
