package build

import (
	"strings"
	"testing"
)

func TestRestoreTypeNamesEditsOnlyNames(t *testing.T) {
	// The "." before a symbol's "*" reads as the length 46, which here ends just before another ".".
	short, long := "*main.Tǂ12", "*map[string]"+strings.Repeat("[]", 70)+"main.Tǂ12"
	symbols := "type:.namedata." + short + "-" + strings.Repeat("x", 45-len(short)) + ".type:.namedata." + long + "."
	const text = "\x00\x0b*main.Uǂ34"
	archive := []byte(symbols + "\x01\x0b" + short + "\x00\xa2\x01" + long + text)
	restoreTypeNames(archive)
	want := symbols + "\x01\x07*main.T\x00\x00\x00\x00" + "\x00\x9e\x01" + strings.TrimSuffix(long, "ǂ12") + "\x00\x00\x00\x00" + text
	if string(archive) != want {
		t.Errorf("got  %q\nwant %q", archive, want)
	}
}
