package socket

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"net"
)

// Limits on one incoming message.
const (
	MaxMessage = 64 << 20 // bytes
	maxFrames  = 1024
)

// The layout of ZMTP 3: a greeting, then frames that each begin with flags and a length.
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
	flagCommand  = 4
)

var errTooLarge = fmt.Errorf("a message is larger than %d MiB or %d frames", MaxMessage>>20, maxFrames)

// A link is a connection that reads each frame's header before zmq4 does,
// because zmq4 allocates whatever length a stranger declares.
type link struct {
	net.Conn
	in  *bufio.Reader
	out io.Writer

	unread        uint64 // bytes before the next header
	bytes, frames uint64 // of the message so far
}

func newLink(c net.Conn) *link {
	return &link{Conn: c, in: bufio.NewReader(c), out: c, unread: greetingSize}
}

func (l *link) Write(p []byte) (int, error) { return l.out.Write(p) }

func (l *link) Read(p []byte) (int, error) {
	if l.unread == 0 {
		if err := l.admitFrame(); err != nil {
			return 0, err
		}
	}
	n, err := l.in.Read(p[:min(uint64(len(p)), l.unread)])
	l.unread -= uint64(n)
	return n, err
}

func (l *link) admitFrame() error {
	header, err := l.in.Peek(2)
	if err != nil {
		return err
	}
	size := uint64(header[1])
	if header[0]&flagLong != 0 {
		if header, err = l.in.Peek(9); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(header[1:])
	}
	if size > MaxMessage-l.bytes || l.frames == maxFrames {
		return errTooLarge
	}
	l.unread = uint64(len(header)) + size
	l.bytes, l.frames = l.bytes+size, l.frames+1
	if header[0]&flagMore == 0 {
		l.bytes, l.frames = 0, 0
	}
	return nil
}

// awaitMessage waits for the next message, and reports whether it is a ZMTP command.
func (l *link) awaitMessage() (command bool, err error) {
	flags, err := l.in.Peek(1)
	return err == nil && flags[0]&flagCommand != 0, err
}
