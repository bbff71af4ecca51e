package page

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
	"unicode/utf16"

	"gonum.org/v1/plot/vg"
)

// This file makes a TrueType font of a subset, from its outlines alone. One kind
// of font then serves PDF, EPS and SVG, whatever kind the user's font is. The
// tables are those of the OpenType specification, version 1.9.

// words writes each value as 16 bits, with the high byte first.
func words(values ...int) []byte {
	data := make([]byte, 0, 2*len(values))
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}

// long writes a value as 32 bits, with the high byte first.
func long(v uint32) []byte { return binary.BigEndian.AppendUint32(nil, v) }

// padded fills data with zeros up to a multiple of four bytes.
func padded(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

// checksum adds up padded data as numbers of 32 bits.
func checksum(data []byte) (sum uint32) {
	for word := range slices.Chunk(data, 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}

// searchHints returns the three numbers that guide a binary search of n entries of a size.
func searchHints(n, size int) []byte {
	levels := bits.Len(uint(n)) - 1
	return words(size<<levels, levels, n*size-size<<levels)
}

// A box bounds some points of a font.
type box struct{ left, bottom, right, top int }

func (b box) union(o box) box {
	return box{min(b.left, o.left), min(b.bottom, o.bottom), max(b.right, o.right), max(b.top, o.top)}
}

// A glyph is an outline of straight lines and quadratic curves.
type glyph struct {
	xs, ys  []int
	onCurve []byte // 1 for a point of the outline, and 0 for a control point
	ends    []int  // the last point of each contour
	box     box
}

func newGlyph(outline vg.Path) glyph {
	var g glyph
	var at vg.Point
	for _, part := range outline {
		if part.Type == vg.MoveComp {
			g.ends = append(g.ends, 0)
		}
		switch len(part.Control) {
		case 1:
			g.add(part.Control[0], 0)
		case 2:
			g.addControls(at, part.Control[0], part.Control[1], part.Pos)
		}
		g.add(part.Pos, 1)
		g.ends[len(g.ends)-1], at = len(g.xs)-1, part.Pos
	}
	if len(g.xs) > 0 {
		g.box = box{slices.Min(g.xs), slices.Min(g.ys), slices.Max(g.xs), slices.Max(g.ys)}
	}
	return g
}

func (g *glyph) add(p vg.Point, onCurve byte) {
	g.xs, g.ys = append(g.xs, int(roundTo(float64(p.X), 1))), append(g.ys, int(roundTo(float64(p.Y), 1)))
	g.onCurve = append(g.onCurve, onCurve)
}

// addControls follows a cubic curve with four quadratic ones. Their control
// points are enough, since TrueType joins the curves midway between them.
func (g *glyph) addControls(p0, p1, p2, p3 vg.Point) {
	at := func(t vg.Length) vg.Point {
		u := 1 - t
		return p0.Scale(u * u * u).Add(p1.Scale(3 * u * u * t)).Add(p2.Scale(3 * u * t * t)).Add(p3.Scale(t * t * t))
	}
	for t := vg.Length(0); t < 1; t += 0.25 {
		// This control point makes the quadratic curve pass through the middle of its quarter.
		g.add(at(t+0.125).Scale(2).Sub(at(t).Add(at(t+0.25)).Scale(0.5)), 0)
	}
}

// encode returns the glyph's entry in the table "glyf", which is empty for a space.
func (g glyph) encode() []byte {
	if len(g.xs) == 0 {
		return nil
	}
	steps := func(values []int) (data []byte) {
		last := 0
		for _, v := range values {
			data, last = append(data, words(v-last)...), v
		}
		return data
	}
	const noInstructions = 0
	head := words(len(g.ends), g.box.left, g.box.bottom, g.box.right, g.box.top)
	return padded(slices.Concat(head, words(g.ends...), words(noInstructions), g.onCurve, steps(g.xs), steps(g.ys)))
}

// A trueType is a font file, in pieces that each end with a table or a glyph, as PostScript needs them.
type trueType struct {
	pieces [][]byte
	box    box
}

func (t trueType) bytes() []byte { return bytes.Join(t.pieces, nil) }

// trueType builds the font that a file embeds.
func (s *subset) trueType() trueType {
	var (
		font                     trueType
		outlines                 [][]byte
		metrics                  []byte
		offsets, length          = long(0), 0
		widest, points, contours int
	)
	for _, r := range s.runes {
		g := newGlyph(s.outline(r))
		outlines = append(outlines, g.encode())
		length += len(outlines[len(outlines)-1])
		offsets = append(offsets, long(uint32(length))...)
		metrics = append(metrics, words(s.advance(r), g.box.left)...)
		font.box = font.box.union(g.box)
		widest, points, contours = max(widest, s.advance(r)), max(points, len(g.xs)), max(contours, len(g.ends))
	}

	ascent, descent, _ := s.extents()
	n, b := len(s.runes), font.box
	zeros := func(n int) []byte { return make([]byte, n) }
	font.pieces = assemble(outlines, map[string][]byte{
		// The version, revision, checksum, magic number, flags and em; two dates; the box, style, least size, direction and long offsets.
		"head": slices.Concat(words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, int(s.em())), zeros(16), words(b.left, b.bottom, b.right, b.top, 0, 8, 2, 1, 0)),
		// The version, line's extents, glyphs' extremes and an upright caret; the number of widths.
		"hhea": slices.Concat(words(1, 0, ascent, -descent, 0, widest, b.left, 0, b.right, 1, 0), zeros(12), words(n)),
		// The version, the counts, and two zones; nothing for instructions or composite glyphs.
		"maxp": slices.Concat(words(1, 0, n, points, contours, 0, 0, 2), zeros(16)),
		// The version, mean width, normal weight and normal width; a regular style, the range of characters and the line's extents.
		"OS/2": slices.Concat(words(1, widest/2, 400, 5), zeros(54), words(0x40, 0x20, 0xffff, ascent, -descent, 0, ascent, descent), zeros(8)),
		// Version 3 gives the glyphs no names.
		"post": slices.Concat(words(3, 0), zeros(28)),
		"cmap": s.characterMap(),
		"name": nameTable(s.postScriptName()),
		"hmtx": metrics,
		"loca": offsets,
		"glyf": bytes.Join(outlines, nil),
	})
	return font
}

// characterMap returns a table "cmap" of format 4, with a segment for each
// character. Only SVG reads it. It leaves out what the font lacks, and what the
// format cannot hold, so that a viewer finds those characters in another font.
func (s *subset) characterMap() []byte {
	const mostSegments = 8000
	var codes, shifts []int
	for _, r := range slices.Sorted(maps.Keys(s.places)) {
		if r < math.MaxUint16 && s.glyph(r) != 0 && len(codes) < mostSegments {
			codes, shifts = append(codes, int(r)), append(shifts, s.places[r]-int(r))
		}
	}
	codes, shifts = append(codes, math.MaxUint16), append(shifts, 1) // the segment that must come last
	n := len(codes)
	forWindowsUnicode := words(0, 1, 3, 1, 0, 12)
	return slices.Concat(forWindowsUnicode, words(4, 16+8*n, 0, 2*n), searchHints(n, 2),
		words(codes...), words(0), words(codes...), words(shifts...), make([]byte, 2*n))
}

// nameTable returns a table "name" that gives one name as the family, the full name and the PostScript name.
func nameTable(name string) []byte {
	const windows, unicode, english = 3, 1, 0x409
	table, encoded := words(0, 3, 6+3*12), utf16BE(name)
	for _, id := range []int{1, 4, 6} {
		table = append(table, words(windows, unicode, english, id, len(encoded), 0)...)
	}
	return append(table, encoded...)
}

func utf16BE(s string) (data []byte) {
	for _, unit := range utf16.Encode([]rune(s)) {
		data = binary.BigEndian.AppendUint16(data, unit)
	}
	return data
}

// assemble puts a directory before the tables, and sets the checksum of the
// whole. It returns the table "glyf" as the outlines that it is made of.
func assemble(outlines [][]byte, tables map[string][]byte) [][]byte {
	directory := slices.Concat(words(1, 0, len(tables)), searchHints(len(tables), 16))
	offset, total := len(directory)+16*len(tables), uint32(0)
	var pieces [][]byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		length := len(tables[tag])
		tables[tag] = padded(tables[tag])
		sum := checksum(tables[tag])
		directory = slices.Concat(directory, []byte(tag), long(sum), long(uint32(offset)), long(uint32(length)))
		offset, total = offset+len(tables[tag]), total+sum
		if tag == "glyf" {
			pieces = append(pieces, outlines...)
		} else {
			pieces = append(pieces, tables[tag])
		}
	}
	copy(tables["head"][8:], long(0xb1b0afba-total-checksum(directory)))
	return append([][]byte{directory}, pieces...)
}
