package page

import (
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
)

// A matrix takes the point (x, y) to (ax + cy + e, bx + dy + f), as in PostScript.
type matrix struct{ a, b, c, d, e, f float64 }

// after returns the matrix that applies n and then m.
func (m matrix) after(n matrix) matrix {
	return matrix{
		m.a*n.a + m.c*n.b, m.b*n.a + m.d*n.b,
		m.a*n.c + m.c*n.d, m.b*n.c + m.d*n.d,
		m.a*n.e + m.c*n.f + m.e, m.b*n.e + m.d*n.f + m.f,
	}
}

// apply returns where the matrix takes a point, rounded.
func (m matrix) apply(p vg.Point) vg.Point {
	x, y := float64(p.X), float64(p.Y)
	return vg.Point{X: round(vg.Length(m.a*x + m.c*y + m.e)), Y: round(vg.Length(m.b*x + m.d*y + m.f))}
}

// from returns the matrix with its origin moved to the point p.
func (m matrix) from(p vg.Point) matrix {
	origin := m.apply(p)
	m.e, m.f = float64(origin.X), float64(origin.Y)
	return m
}

// scale returns the factor by which the matrix changes lengths, on average.
func (m matrix) scale() vg.Length { return vg.Length(math.Sqrt(math.Abs(m.a*m.d - m.b*m.c))) }

// String writes the six numbers in the order that PDF, PostScript and SVG all use.
func (m matrix) String() string { return numbers(m.a, m.b, m.c, m.d, m.e, m.f) }

func numbers[T ~float64](xs ...T) string {
	words := make([]string, len(xs))
	for i, x := range xs {
		words[i] = number(x)
	}
	return strings.Join(words, " ")
}

// place returns a path moved by the matrix, with its arcs and quadratic curves as cubic curves.
func (m matrix) place(path vg.Path) vg.Path {
	placed := make(vg.Path, 0, len(path))
	lineTo := func(p vg.Point) {
		if len(placed) == 0 {
			placed.Move(m.apply(p))
		} else {
			placed.Line(m.apply(p))
		}
	}
	curveTo := func(first, second, end vg.Point) { placed.CubeTo(m.apply(first), m.apply(second), m.apply(end)) }

	var at vg.Point
	for _, part := range path {
		end := part.Pos
		switch {
		case part.Type == vg.MoveComp:
			placed.Move(m.apply(end))
		case part.Type == vg.LineComp:
			lineTo(end)
		case part.Type == vg.CloseComp:
			placed.Close()
		case part.Type == vg.ArcComp:
			end = traceArc(part, lineTo, curveTo)
		case len(part.Control) == 1:
			pull := part.Control[0].Scale(2)
			curveTo(at.Add(pull).Scale(1.0/3), end.Add(pull).Scale(1.0/3), end)
		default:
			curveTo(part.Control[0], part.Control[1], end)
		}
		at = end
	}
	return placed
}

// traceArc follows an arc with four cubic curves, and returns its end.
func traceArc(arc vg.PathComp, lineTo func(vg.Point), curveTo func(first, second, end vg.Point)) vg.Point {
	step := max(min(arc.Angle, 2*math.Pi), -2*math.Pi) / 4
	reach := vg.Length(4.0 / 3 * math.Tan(step/4)) // of the control points along the tangents
	on := func(i int) (point, tangent vg.Point) {
		sin, cos := math.Sincos(arc.Start + float64(i)*step)
		radius := vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(arc.Radius)
		return arc.Pos.Add(radius), vg.Point{X: -radius.Y, Y: radius.X}.Scale(reach)
	}
	from, leaving := on(0)
	lineTo(from)
	for i := 1; i <= 4; i++ {
		to, arriving := on(i)
		curveTo(from.Add(leaving), to.Sub(arriving), to)
		from, leaving = to, arriving
	}
	return from
}

// coordinates lists the x and y of a part's control points and then of its end.
func coordinates(part vg.PathComp) []vg.Length {
	if part.Type == vg.CloseComp {
		return nil
	}
	xy := make([]vg.Length, 0, 6)
	for _, p := range part.Control {
		xy = append(xy, p.X, p.Y)
	}
	return append(xy, part.Pos.X, part.Pos.Y)
}
