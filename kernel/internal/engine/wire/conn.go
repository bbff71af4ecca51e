package wire

import (
	"encoding/gob"
	"io"
	"os"
	"sync"
	"syscall"
)

// A Conn receives messages of type In and sends messages of type Out.
// Any goroutine may send; one at a time may receive.
type Conn[In, Out any] struct {
	decoder *gob.Decoder
	mu      sync.Mutex
	encoder *gob.Encoder
}

// NewConn returns the connection that reads r and writes w.
func NewConn[In, Out any](r io.Reader, w io.Writer) *Conn[In, Out] {
	return &Conn[In, Out]{decoder: gob.NewDecoder(r), encoder: gob.NewEncoder(w)}
}

// Parent returns a child process's connection to the kernel, on descriptors 3
// and 4. The child's own children do not inherit it.
func Parent[In, Out any]() *Conn[In, Out] {
	syscall.CloseOnExec(3)
	syscall.CloseOnExec(4)
	return NewConn[In, Out](os.NewFile(3, "from kernel"), os.NewFile(4, "to kernel"))
}

// Receive waits for the next message.
func (c *Conn[In, Out]) Receive() (In, error) {
	var message In
	err := c.decoder.Decode(&message)
	return message, err
}

// Send writes a message. If the peer is gone, Receive says so.
func (c *Conn[In, Out]) Send(message Out) {
	c.mu.Lock()
	defer c.mu.Unlock()
	_ = c.encoder.Encode(message)
}
