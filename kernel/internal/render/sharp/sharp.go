// Package sharp gives gonum/plot a PNG format of twice the usual resolution,
// which package render asks for. It is loaded beside gonum/plot, because the
// worker must not link a module that a notebook may want in another version.
package sharp

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/termhood/termhood/kernel/internal/render"
)

func init() {
	draw.RegisterFormat(render.SharpFormat, func(w, h vg.Length) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(w, h), vgimg.UseDPI(2*vgimg.DefaultDPI))}
	})
}
