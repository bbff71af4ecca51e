package socket

import (
	"bytes"
	"io"
	"net"
	"slices"
	"testing"
	"testing/iotest"
)

type recorded struct {
	net.Conn
	io.Reader
}

func (r recorded) Read(p []byte) (int, error) { return r.Reader.Read(p) }

// A link may stop the stream, but never changes it, however the bytes are cut up.
func FuzzLink(f *testing.F) {
	f.Add([]byte("\x01\x01a\x00\x02bc"))
	f.Add([]byte("\x02\x00\x00\x00\x00\x00\x00\x00\x01a\x04\x00"))
	f.Add([]byte("\x00\x00\x02\xff\xff\xff\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, frames []byte) {
		stream := slices.Concat(make([]byte, greetingSize), frames)
		whole, err := io.ReadAll(newLink(recorded{Reader: bytes.NewReader(stream)}))
		l := newLink(recorded{Reader: iotest.OneByteReader(bytes.NewReader(stream))})
		trickled, trickledErr := io.ReadAll(l)
		if !bytes.HasPrefix(stream, whole) || !bytes.Equal(whole, trickled) || (err == nil) != (trickledErr == nil) {
			t.Errorf("read %x (%v) at once and %x (%v) by the byte", whole, err, trickled, trickledErr)
		}
		if l.unread > MaxMessage {
			t.Errorf("admitted a frame of %d bytes", l.unread)
		}
	})
}
