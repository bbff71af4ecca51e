// Package render turns any value into a MIME bundle, and progress into a live
// display. The worker links it, so that showing a variable needs no compiler;
// it therefore imports no other module, and knows their types by their methods.
package render

import (
	"crypto/rand"
	"fmt"
	"image"
	"maps"
	"reflect"
	"strings"
)

// The keys of a bundle that the kernel itself writes or reads.
const (
	Plain = "text/plain"
	HTML  = "text/html"
	PNG   = "image/png"
	// SharpPNG holds a PNG that was drawn at twice the size it is shown at.
	SharpPNG = "image/png; scale=2"
)

// A bundler is a value that shows itself.
type bundler interface {
	MIMEBundle() (map[string][]byte, error)
}

// Bundle returns the forms in which v can be shown, always with plain text.
func Bundle(v any) (map[string][]byte, error) {
	value := reflect.ValueOf(v)
	if !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil() {
		return plain("nil"), nil
	}
	v = withAllMethods(value)
	switch v := v.(type) {
	case bundler:
		return own(v)
	case image.Image:
		return picture(v)
	case matrix:
		return matrixBundle(v), nil
	}
	if draw, ok := plotWriter(v); ok {
		return plot(draw)
	}
	bundle := plain(Text(value.Interface()))
	if g, ok := records(value); ok {
		bundle[HTML] = g.html()
	}
	return bundle, nil
}

// withAllMethods returns a struct behind a pointer, since a variable such as
// "var m mat.Dense" has the methods of both.
func withAllMethods(v reflect.Value) any {
	if v.Kind() != reflect.Struct {
		return v.Interface()
	}
	p := reflect.New(v.Type())
	p.Elem().Set(v)
	return p.Interface()
}

func own(v bundler) (map[string][]byte, error) {
	given, err := v.MIMEBundle()
	if err != nil {
		return nil, err
	}
	bundle := plain(fmt.Sprintf("<%s>", strings.TrimPrefix(fmt.Sprintf("%T", v), "*")))
	maps.Copy(bundle, given)
	return bundle, nil
}

func plain(text string) map[string][]byte {
	return map[string][]byte{Plain: []byte(text)}
}

const fleetingPrefix = "fleeting-"

// FleetingID returns a new ID for a display that means something only while
// a person watches it, such as a progress bar. A headless run leaves it out.
func FleetingID() string { return fleetingPrefix + rand.Text() }

// IsFleeting reports whether id came from FleetingID.
func IsFleeting(id string) bool { return strings.HasPrefix(id, fleetingPrefix) }
