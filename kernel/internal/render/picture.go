package render

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"reflect"
)

// maxSide is the most pixels that an image is shown with along either side.
const maxSide = 2048

func picture(m image.Image) (map[string][]byte, error) {
	size := m.Bounds().Size()
	bundle := plain(fmt.Sprintf("<image of %d×%d pixels>", size.X, size.Y))
	if m.Bounds().Empty() {
		return bundle, nil
	}
	var file bytes.Buffer
	if err := png.Encode(&file, thinned(m)); err != nil {
		return nil, err
	}
	bundle[PNG] = file.Bytes()
	return bundle, nil
}

// thinned keeps every nth pixel of an image that is larger than maxSide.
func thinned(m image.Image) image.Image {
	b := m.Bounds()
	n := (max(b.Dx(), b.Dy())-1)/maxSide + 1
	if n == 1 {
		return m
	}
	small := image.NewRGBA(image.Rect(0, 0, (b.Dx()-1)/n+1, (b.Dy()-1)/n+1))
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			small.Set(x, y, m.At(b.Min.X+x*n, b.Min.Y+y*n))
		}
	}
	return small
}

// SharpFormat is the gonum/plot format that package sharp registers.
const SharpFormat = "png@2x"

// A plot is shown at 6 by 4 inches, here in points.
const plotWidth, plotHeight = 432.0, 288.0

// plotWriter finds the method WriterTo(w, h vg.Length, format string) of a
// *plot.Plot. No interface can stand for it without importing vg.
func plotWriter(v any) (func(format string) (io.WriterTo, error), bool) {
	method := reflect.ValueOf(v).MethodByName("WriterTo")
	if !method.IsValid() || method.Type().String() != "func(font.Length, font.Length, string) (io.WriterTo, error)" {
		return nil, false
	}
	length := func(points float64) reflect.Value { return reflect.ValueOf(points).Convert(method.Type().In(0)) }
	return func(format string) (io.WriterTo, error) {
		out := method.Call([]reflect.Value{length(plotWidth), length(plotHeight), reflect.ValueOf(format)})
		canvas, _ := out[0].Interface().(io.WriterTo)
		err, _ := out[1].Interface().(error)
		return canvas, err
	}, true
}

func plot(draw func(format string) (io.WriterTo, error)) (map[string][]byte, error) {
	key := SharpPNG
	canvas, err := draw(SharpFormat)
	if err != nil { // package sharp is not loaded
		key = PNG
		if canvas, err = draw("png"); err != nil {
			return nil, err
		}
	}
	var file bytes.Buffer
	if _, err := canvas.WriteTo(&file); err != nil {
		return nil, err
	}
	bundle := plain("<plot>")
	bundle[key] = file.Bytes()
	return bundle, nil
}
