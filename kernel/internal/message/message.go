// Package message reads, writes and signs Jupyter's messages.
package message

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

// Version is the version of the protocol that the kernel speaks.
const Version = "5.4"

var delimiter = []byte("<IDS|MSG>")

// A Message is one request, reply or broadcast.
type Message struct {
	// Route is the frames before the delimiter: a reply's way back, or a broadcast's topic.
	Route [][]byte
	// ID and Type are read from Header.
	ID, Type                          string
	Header, Parent, Metadata, Content json.RawMessage
	Buffers                           [][]byte
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A Codec signs and checks the messages of one session.
type Codec struct {
	session string
	key     []byte
	hash    func() hash.Hash

	mu sync.Mutex
	// seen holds the start of every signature accepted. None is ever
	// forgotten, since that would let its message be replayed.
	seen map[[32]byte]bool
}

var schemes = map[string]func() hash.Hash{
	"": sha256.New, "hmac-sha256": sha256.New, "hmac-sha384": sha512.New384, "hmac-sha512": sha512.New,
}

// NewCodec returns a codec for a new session. With an empty key nothing is signed.
func NewCodec(scheme, key string) (*Codec, error) {
	if schemes[scheme] == nil {
		return nil, fmt.Errorf("signature scheme %q is not hmac-sha256, hmac-sha384 or hmac-sha512", scheme)
	}
	return &Codec{session: uuid.NewString(), key: []byte(key), hash: schemes[scheme], seen: map[[32]byte]bool{}}, nil
}

// New makes a message that answers or stems from parent, which may be nil.
func (c *Codec) New(parent *Message, kind string, content any) *Message {
	m := &Message{ID: uuid.NewString(), Type: kind, Content: mustJSON(content)}
	m.Header = mustJSON(header{
		ID: m.ID, Type: kind, Session: c.session, Username: "termhood",
		Date: time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), Version: Version,
	})
	if parent != nil {
		m.Route, m.Parent = parent.Route, parent.Header
	}
	return m
}

func mustJSON(v any) json.RawMessage {
	encoded, err := json.Marshal(v)
	if err != nil {
		panic(err) // contents are our own types, and their raw parts have been checked
	}
	return encoded
}

// Encode returns a message's frames.
func (c *Codec) Encode(m *Message) [][]byte {
	signed := [][]byte{m.Header, m.Parent, m.Metadata, m.Content}
	for i, frame := range signed {
		if len(frame) == 0 {
			signed[i] = []byte("{}")
		}
	}
	return slices.Concat(m.Route, [][]byte{delimiter, c.sign(signed)}, signed, m.Buffers)
}

// Decode reads a message, and refuses one that is malformed, wrongly signed or replayed.
func (c *Codec) Decode(frames [][]byte) (*Message, error) {
	i := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) })
	if i < 0 || len(frames) < i+6 {
		return nil, errors.New("it lacks frames")
	}
	signed := frames[i+2 : i+6]
	if err := c.check(frames[i+1], signed); err != nil {
		return nil, err
	}
	var h struct {
		ID   string `json:"msg_id"`
		Type string `json:"msg_type"`
	}
	if err := json.Unmarshal(signed[0], &h); err != nil || h.Type == "" {
		return nil, errors.New("its header names no type")
	}
	if slices.ContainsFunc(signed, func(frame []byte) bool { return !json.Valid(frame) }) {
		return nil, errors.New("it is not JSON")
	}
	return &Message{
		Route: frames[:i], ID: h.ID, Type: h.Type,
		Header: signed[0], Parent: signed[1], Metadata: signed[2], Content: signed[3], Buffers: frames[i+6:],
	}, nil
}

func (c *Codec) sign(frames [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(c.hash, c.key)
	for _, frame := range frames {
		mac.Write(frame)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (c *Codec) check(signature []byte, signed [][]byte) error {
	if len(c.key) == 0 {
		return nil
	}
	if !hmac.Equal(signature, c.sign(signed)) {
		return errors.New("its signature is wrong")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.seen[[32]byte(signature)] {
		return errors.New("it is a replay")
	}
	c.seen[[32]byte(signature)] = true
	return nil
}
