package plotting

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func fill(c vg.Canvas, with color.Color, path vg.Path) {
	if with != nil && len(path) > 0 {
		c.SetColor(with)
		c.Fill(path)
	}
}

func stroke(c draw.Canvas, pen draw.LineStyle, path vg.Path) {
	c.SetLineStyle(pen)
	c.Stroke(path)
}

// mapPath returns path with each of its points moved.
func mapPath(path vg.Path, move func(vg.Point) vg.Point) vg.Path {
	path = slices.Clone(path)
	for i := range path {
		path[i].Pos, path[i].Control = move(path[i].Pos), slices.Clone(path[i].Control)
		for j, p := range path[i].Control {
			path[i].Control[j] = move(p)
		}
	}
	return path
}

// polygon returns the closed path through the points x0, y0, x1, y1, ...
func polygon(xy ...vg.Length) vg.Path {
	var path vg.Path
	path.Move(vg.Point{X: xy[0], Y: xy[1]})
	for i := 2; i < len(xy); i += 2 {
		path.Line(vg.Point{X: xy[i], Y: xy[i+1]})
	}
	path.Close()
	return path
}

// around returns the rectangle of a size that has the given centre.
func around(centre, size vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: centre.Sub(size.Scale(0.5)), Max: centre.Add(size.Scale(0.5))}
}

// rounded returns a rectangle with round corners, which is a circle when the radius is half its side.
func rounded(r vg.Rectangle, radius vg.Length) vg.Path {
	const bulge = 0.5523 // a cubic with its controls this far along the tangents follows a quarter circle
	corners := []vg.Point{{X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}, r.Min}
	headings := []vg.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1}}
	var path vg.Path
	path.Move(r.Min.Add(vg.Point{X: radius}))
	for i, corner := range corners {
		in, out := headings[i].Scale(radius), headings[i+1].Scale(radius)
		path.Line(corner.Sub(in))
		path.CubeTo(corner.Sub(in.Scale(1-bulge)), corner.Add(out.Scale(1-bulge)), corner.Add(out))
	}
	path.Close()
	return path
}

// markers are shapes of about equal weight around the origin, with a radius near 1.
var markers = []vg.Path{
	rounded(around(vg.Point{}, vg.Point{X: 2, Y: 2}), 1),
	polygon(-0.88, -0.88, 0.88, -0.88, 0.88, 0.88, -0.88, 0.88),
	polygon(-1.15, -0.8, 1.15, -0.8, 0, 1.25),
	polygon(-1.2, 0, 0, -1.2, 1.2, 0, 0, 1.2),
	polygon(-1.15, 0.8, 0, -1.25, 1.15, 0.8),
	polygon(-0.8, -1.15, 1.25, 0, -0.8, 1.15),
	polygon(0.8, -1.15, 0.8, 1.15, -1.25, 0),
	polygon(0, 1.35, -0.38, 0.52, -1.28, 0.42, -0.62, -0.2, -0.79, -1.09, 0, -0.65, 0.79, -1.09, 0.62, -0.2, 1.28, 0.42, 0.38, 0.52),
	polygon(0, 1.15, -1.09, 0.36, -0.68, -0.93, 0.68, -0.93, 1.09, 0.36),
}

// mark draws the i-th marker, solid or hollow.
func (th theme) mark(c draw.Canvas, i int, with color.Color, at vg.Point, hollow bool) {
	path := mapPath(markers[i%len(markers)], func(p vg.Point) vg.Point { return at.Add(p.Scale(th.em / 4)) })
	if !hollow {
		fill(c, with, path)
		return
	}
	fill(c, white, path)
	stroke(c, th.pen(with, 0.8, nil), path)
}

// whisker draws an upright or a level interval, with a cap at each end.
func (th theme) whisker(c draw.Canvas, with color.Color, low, high vg.Point) {
	side := vg.Point{X: th.em / 5}
	if low.X != high.X {
		side = vg.Point{Y: th.em / 5}
	}
	c.StrokeLines(th.pen(with, 0.7, nil), c.ClipLinesXY(
		[]vg.Point{low, high},
		[]vg.Point{low.Sub(side), low.Add(side)},
		[]vg.Point{high.Sub(side), high.Add(side)})...)
}

// hatchings holds the slopes of the white lines that tell filled areas apart in grey.
var hatchings = [][]vg.Length{nil, {1}, {-1}, {0}, {1, -1}}

// block fills a rectangle with the i-th colour, and if asked, with the i-th hatching.
func (th theme) block(c draw.Canvas, i int, hatched bool, r vg.Rectangle) {
	fill(c, th.color(i), r.Path())
	if !hatched {
		return
	}
	inside, width := draw.Canvas{Canvas: c.Canvas, Rectangle: r}, r.Size().X
	for _, slope := range hatchings[i%len(hatchings)] {
		for y := r.Min.Y - width; y < r.Max.Y+width; y += th.em * (0.35 + 0.15*slope*slope) {
			line := []vg.Point{{X: r.Min.X, Y: y}, {X: r.Max.X, Y: y + slope*width}}
			c.StrokeLines(th.pen(white, 0.6, nil), inside.ClipLinesXY(line)...)
		}
	}
}

func rectangle(left, bottom, right, top vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: left, Y: bottom}, Max: vg.Point{X: right, Y: top}}
}

func distance(a, b vg.Point) vg.Length {
	d := a.Sub(b)
	return vg.Length(math.Sqrt(float64(d.Dot(d))))
}

func intersect(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
