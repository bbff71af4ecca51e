// Package output holds what a live kernel and a headless run have in common:
// the JSON form of rich output and of failures, and the kernel's description.
package output

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"image/png"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
)

// Rich is a MIME bundle as Jupyter carries it.
type Rich struct {
	// Data holds a string, or for a JSON type a json.RawMessage.
	Data     map[string]any  `json:"data"`
	Metadata map[string]Size `json:"metadata"`
}

// Size is how large to show an image, in CSS pixels.
type Size struct {
	Height int `json:"height"`
	Width  int `json:"width"`
}

// Encode converts a bundle. Content that claims to be JSON and is not is left out.
func Encode(bundle map[string][]byte) Rich {
	r := Rich{Data: map[string]any{}, Metadata: map[string]Size{}}
	for _, key := range slices.Sorted(maps.Keys(bundle)) {
		content := bundle[key]
		kind, _, _ := strings.Cut(key, ";")
		switch {
		case IsText(kind):
			r.Data[kind] = string(content)
		case kind != "application/json" && !strings.HasSuffix(kind, "+json"):
			r.Data[kind] = base64.StdEncoding.EncodeToString(content)
		case json.Valid(content):
			r.Data[kind] = json.RawMessage(content)
		}
	}
	if image, err := png.DecodeConfig(bytes.NewReader(bundle[render.SharpPNG])); err == nil {
		r.Metadata[render.PNG] = Size{Height: (image.Height + 1) / 2, Width: (image.Width + 1) / 2}
	}
	return r
}

// IsText reports whether content of a MIME type is carried as text.
func IsText(kind string) bool {
	return strings.HasPrefix(kind, "text/") || strings.HasSuffix(kind, "+xml") || kind == "application/javascript"
}

// Failure is an error as Jupyter carries it.
type Failure struct {
	Name      string   `json:"ename"`
	Value     string   `json:"evalue"`
	Traceback []string `json:"traceback"`
}

// Fail converts an error. Front ends show only the traceback, so it is never empty.
func Fail(err error) Failure {
	f, ok := errors.AsType[*wire.Failure](err)
	if !ok {
		f = &wire.Failure{Name: "error", Value: err.Error()}
	}
	if len(f.Traceback) == 0 {
		return Failure{f.Name, f.Value, []string{f.Error()}}
	}
	return Failure{f.Name, f.Value, f.Traceback}
}

var question = regexp.MustCompile(`^\s*(?:\?+\s*([\pL_][\pL\pN_.]*)|([\pL_][\pL\pN_.]*)\s*\?+)\s*$`)

// Question returns the name that a cell such as "strings.Cut?" or "?strings.Cut" asks about.
func Question(code string) (name string, ok bool) {
	m := question.FindStringSubmatch(code)
	if m == nil {
		return "", false
	}
	return m[1] + m[2], true
}

// NoAnswer is the failure of a question about a name that has no documentation.
func NoAnswer(name string) error {
	return &wire.Failure{Name: "not found", Value: "nothing is known of " + name}
}
