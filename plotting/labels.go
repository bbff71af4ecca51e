package plotting

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A labeller writes names near points, where they cover no point and no other
// name. A name that is not plainly beside its point is tied to it by a thin line.
type labeller struct {
	draw.Canvas
	theme
	points []vg.Point // all the markers
	lines  []segment  // lines of the figure, which a name avoids if it can
	placed []tag
	tried  int
}

// A segment is a straight line between two points.
type segment struct{ from, to vg.Point }

// crosses reports whether the segment passes through a rectangle.
func (s segment) crosses(r vg.Rectangle) bool {
	bounds := rectangle(min(s.from.X, s.to.X), min(s.from.Y, s.to.Y), max(s.from.X, s.to.X), max(s.from.Y, s.to.Y))
	// The line parts the corners if the centre is nearer to it than the rectangle reaches.
	along := s.to.Sub(s.from)
	normal, half := vg.Point{X: -along.Y, Y: along.X}, r.Size().Scale(0.5)
	return intersect(bounds, r) && abs(normal.Dot(r.Min.Add(half).Sub(s.from))) < abs(normal.X)*half.X+abs(normal.Y)*half.Y
}

func abs(x vg.Length) vg.Length { return max(x, -x) }

// nearest returns the point of a rectangle that is nearest to p.
func nearest(r vg.Rectangle, p vg.Point) vg.Point {
	return vg.Point{X: min(max(p.X, r.Min.X), r.Max.X), Y: min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// A tag is a name in one possible place.
type tag struct {
	name   string
	style  text.Style
	frame  vg.Rectangle
	leader segment // from the point to the frame
	tied   bool    // whether the leader is drawn
}

// A figure has no room for more names than this, so no more are tried.
const mostTags = 400

// reaches are the distances from its point at which a name is tried, in ems.
var reaches = []vg.Length{0.45, 1.2, 2.2, 3.4, 4.8}

// bearings are the directions in which a name is tried, in degrees, with the best first.
var bearings = []float64{0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250}

// add finds the best free place for a point's name. Where none is free, the name is left out.
func (l *labeller) add(hue color.NRGBA, point vg.Point, name string) {
	if name == "" || !l.Contains(point) || l.tried == mostTags {
		return
	}
	l.tried++
	t := tag{name: shorten(name, 40), style: l.literal}
	t.style.Font.Size, t.style.Color = 0.78*l.em, mix(hue, ink, 0.3)
	size := vg.Point{X: t.style.Width(t.name) + 0.4*l.em, Y: t.style.Height(t.name) + 0.1*l.em}

	farthest := reaches[len(reaches)-1] * l.em
	neighbourhood := around(point, size.Add(vg.Point{X: farthest, Y: farthest}).Scale(2.5))
	others := slices.DeleteFunc(slices.Clone(l.points), func(p vg.Point) bool {
		return nearest(neighbourhood, p) != p || distance(p, point) < l.em/20
	})

	best, least := t, math.Inf(1)
	for ring, reach := range reaches {
		for _, bearing := range bearings {
			t.frame = beside(point, size, reach*l.em, bearing)
			t.leader, t.tied = segment{point, nearest(t.frame, point)}, ring > 0
			if cost := float64(ring) + l.cost(t, others); cost < least {
				best, least = t, cost
			}
		}
	}
	if finite(least) {
		l.placed = append(l.placed, best)
	}
}

// beside returns the rectangle of a size whose near side or corner is at a distance from a point, in a direction.
func beside(point, size vg.Point, reach vg.Length, bearing float64) vg.Rectangle {
	sin, cos := math.Sincos(bearing * math.Pi / 180)
	side := func(x float64) vg.Length { return vg.Length(min(max(4*x, -1), 1)) }
	return around(point.Add(vg.Point{X: vg.Length(cos)*reach + side(cos)*size.X/2, Y: vg.Length(sin)*reach + side(sin)*size.Y/2}), size)
}

// cost says how bad a place is, in units of one step further from the point. It is infinite if the place is not free.
func (l *labeller) cost(t tag, others []vg.Point) float64 {
	forbidden, cost := math.Inf(1), 0.0
	if !l.Contains(t.frame.Min) || !l.Contains(t.frame.Max) {
		return forbidden
	}
	for _, p := range others {
		// A name with no leader must be nearer to its own point than to any other.
		if gap := distance(p, nearest(t.frame, p)); gap < 0.33*l.em || !t.tied && gap < 0.75*l.em {
			return forbidden
		}
		if t.tied && t.leader.crosses(around(p, vg.Point{X: l.em / 2, Y: l.em / 2})) {
			cost += 2
		}
	}
	for _, other := range l.placed {
		if intersect(t.frame, other.frame) || t.leader.crosses(other.frame) || other.leader.crosses(t.frame) {
			return forbidden
		}
	}
	for _, line := range l.lines {
		if line.crosses(t.frame) {
			return cost + 2.5
		}
	}
	return cost
}

// paint draws the names, each on a white ground that hides any line behind it.
func (l *labeller) paint() {
	for _, t := range l.placed {
		fill(l.Canvas, white, t.frame.Path())
	}
	for _, t := range l.placed {
		if t.tied {
			l.StrokeLines(l.pen(t.style.Color, 0.4, []vg.Length{2.5, 2}), []vg.Point{t.leader.from, t.leader.to})
		}
		write(l.Canvas, t.style, t.frame.Min.Add(t.frame.Size().Scale(0.5)), draw.XCenter, t.name)
	}
}
