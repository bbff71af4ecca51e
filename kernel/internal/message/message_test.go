package message

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
)

func TestTheSignatureCoversTheFourFramesAsOneText(t *testing.T) {
	c, err := NewCodec("hmac-sha256", "Jefe")
	if err != nil {
		t.Fatal(err)
	}
	const want = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843" // RFC 4231, case 2
	if got := c.sign(bytes.Split([]byte("what do |ya want| for |nothing?"), []byte("|"))); string(got) != want {
		t.Errorf("got %s", got)
	}
	if _, err := NewCodec("hmac-md5", "k"); err == nil {
		t.Error("an unknown scheme was accepted")
	}
}

func TestBadConnectionFiles(t *testing.T) {
	for content, want := range map[string]string{
		`[`: "not a connection file", `{"transport":"udp"}`: `transport "udp"`, `{"ip":""}`: "ip is empty", `{"shell_port":1}`: "must all be given",
	} {
		path := filepath.Join(t.TempDir(), "c.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadConnection(path); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}

// Whatever is accepted can be answered, and the answer finds its way back.
func FuzzDecode(f *testing.F) {
	f.Add([]byte("id\n<IDS|MSG>\n\n{\"msg_type\":\"a\",\"x\": 1}\n{}\n{}\n{}\nbuffer"))
	f.Add([]byte("<IDS|MSG>\n\nnull\n{}\n{}"))
	f.Fuzz(func(t *testing.T, lines []byte) {
		c, _ := NewCodec("", "")
		m, err := c.Decode(bytes.Split(lines, []byte("\n")))
		if err != nil {
			return
		}
		reply, err := c.Decode(c.Encode(c.New(m, "reply", m.Content)))
		if err != nil || !bytes.Equal(reply.Parent, m.Header) || len(reply.Route) != len(m.Route) {
			t.Errorf("the reply is %+v, %v", reply, err)
		}
	})
}
