package output

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"image"
	"image/png"
	"testing"

	"github.com/termhood/termhood/kernel/internal/render"
)

func TestEncode(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 6))); err != nil {
		t.Fatal(err)
	}
	got, err := json.Marshal(Encode(map[string][]byte{
		render.SharpPNG: picture.Bytes(), "text/plain; charset=utf-8": []byte("é\xff"), "image/svg+xml": []byte("svg"),
		"application/json": []byte(`{"a": 1}`), "application/geo+json": []byte("NaN"),
	}))
	want := `{"data":{"application/json":{"a":1},"image/png":"` + base64.StdEncoding.EncodeToString(picture.Bytes()) +
		`","image/svg+xml":"svg","text/plain":"é\ufffd"},"metadata":{"image/png":{"height":3,"width":4}}}`
	if err != nil || string(got) != want {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}

func TestQuestion(t *testing.T) {
	for code, want := range map[string]string{"strings.Cut?": "strings.Cut", " ??α\n": "α", "x // why?": "", "?": "", "!ls a?": ""} {
		if got, ok := Question(code); got != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v", code, got, ok)
		}
	}
}
