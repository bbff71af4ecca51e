package socket

import (
	"bufio"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const (
	handshakeTime = 10 * time.Second
	// A peer with maxQueued bytes unsent holds up the sender, so that a slow
	// reader loses nothing. If it then reads nothing for stallTime, it is cut off.
	maxQueued = 64 << 20
	stallTime = 3 * time.Second
)

// A Peer is one client's connection, with a queue of its own.
type Peer struct {
	// Identity is the name that the client gave itself, if any.
	Identity string

	link    *link
	conn    *zmq4.Conn
	writing sync.Mutex // guards out
	out     *bufio.Writer

	mu      sync.Mutex
	changed sync.Cond
	queue   [][][]byte
	queued  int // bytes in queue, or being written
	closed  bool
}

func shakeHands(c net.Conn, kind zmq4.SocketType) (*Peer, error) {
	p := &Peer{link: newLink(c), out: bufio.NewWriterSize(c, 1<<16)}
	p.changed.L = &p.mu
	err := c.SetDeadline(time.Now().Add(handshakeTime))
	if err != nil {
		return nil, err
	}
	if p.conn, err = zmq4.Open(p.link, null.Security(), kind, nil, true, nil); err != nil {
		return nil, err
	}
	p.Identity, p.link.out = p.conn.Peer.Meta["Identity"], p.out
	return p, c.SetDeadline(time.Time{})
}

// Send queues a message, or drops it if the peer has gone.
func (p *Peer) Send(frames [][]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaitBelow(maxQueued, stallTime)
	if !p.closed {
		p.queue = append(p.queue, frames)
		p.queued += weight(frames)
		p.changed.Broadcast()
	}
}

// awaitBelow waits, with mu held, until fewer than limit bytes are unsent.
// It closes the connection when its patience runs out.
func (p *Peer) awaitBelow(limit int, patience time.Duration) {
	if p.queued < limit {
		return
	}
	defer time.AfterFunc(patience, p.close).Stop()
	for p.queued >= limit && !p.closed {
		p.changed.Wait()
	}
}

// drain waits for the queue to empty.
func (p *Peer) drain(patience time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.awaitBelow(1, patience)
}

func (p *Peer) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed, p.queue = true, nil
	_ = p.link.Close()
	p.changed.Broadcast()
}

// weight is about the memory that a queued message takes.
func weight(frames [][]byte) int {
	const overhead = 32
	n := overhead
	for _, frame := range frames {
		n += overhead + len(frame)
	}
	return n
}

func (p *Peer) writeLoop() {
	defer p.close()
	for written := 0; ; {
		frames, last, ok := p.next(written)
		if !ok || p.write(frames, last) != nil {
			return
		}
		written = weight(frames)
	}
}

// next accounts for the message just written, and waits for another.
func (p *Peer) next(written int) (frames [][]byte, last, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.queued -= written
	p.changed.Broadcast()
	for len(p.queue) == 0 && !p.closed {
		p.changed.Wait()
	}
	if p.closed {
		return nil, false, false
	}
	frames, p.queue[0], p.queue = p.queue[0], nil, p.queue[1:]
	return frames, len(p.queue) == 0, true
}

func (p *Peer) write(frames [][]byte, flush bool) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	if err := p.conn.SendMsg(zmq4.NewMsgFrom(frames...)); err != nil || !flush {
		return err
	}
	return p.out.Flush()
}

// receive returns the next message, or nil after a ZMTP command.
func (p *Peer) receive() ([][]byte, error) {
	command, err := p.link.awaitMessage()
	if err != nil {
		return nil, err
	}
	if !command {
		m, err := p.conn.RecvMsg()
		return m.Frames, err
	}
	p.writing.Lock() // zmq4 answers a PING as it reads it
	defer p.writing.Unlock()
	if _, err := p.conn.RecvMsg(); err != nil {
		return nil, err
	}
	return nil, p.out.Flush()
}
