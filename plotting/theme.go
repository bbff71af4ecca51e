package plotting

import (
	"encoding/hex"
	"image/color"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/colornames"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/termhood/termhood/internal/fault"
)

var (
	white     = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	ink       = color.NRGBA{0x1a, 0x1a, 0x1a, 0xff}
	grey      = color.NRGBA{0x66, 0x66, 0x66, 0xff}
	lightGrey = color.NRGBA{0xe4, 0xe4, 0xe4, 0xff}

	// palette is Okabe and Ito's without its yellow, which is faint on white, then two of Paul Tol's.
	palette = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255", "#999933"}

	// dashes are in line widths. With the markers they tell series apart in black and white.
	dashes = [][]vg.Length{nil, {4, 2}, {1, 1.5}, {6, 1.5, 1, 1.5}}
)

// A theme holds the fonts and colours that a figure's fields name.
type theme struct {
	em      vg.Length // the font size, which is the unit of all other sizes
	heading text.Style
	label   text.Style // axis labels; reads subscripts and superscripts
	small   text.Style // ticks and the legend; reads subscripts and superscripts
	literal text.Style // users' terms and labels, drawn as they are
	colors  []color.NRGBA
}

func newTheme(f *Figure) (theme, error) {
	th := theme{em: 9}
	if f.FontSize != 0 {
		if !(f.FontSize >= 2 && f.FontSize <= 200) {
			return th, fault.Inputf("a font size is from 2 to 200 points, not %v", f.FontSize)
		}
		th.em = vg.Length(f.FontSize)
	}
	face, fonts, err := findFont(f.Font)
	if err != nil {
		return th, err
	}
	style := func(size vg.Length, scripts bool) text.Style {
		return text.Style{Color: ink, Font: font.From(face, size), Handler: typesetter{text.Plain{Fonts: fonts}, scripts}}
	}
	th.heading, th.label = style(th.em*10/9, true), style(th.em, true)
	th.small, th.literal = style(th.em*8/9, true), style(th.em*8/9, false)

	names := f.Colors
	if len(names) == 0 {
		names = palette
	}
	for _, name := range names {
		c, err := parseColor(name)
		if err != nil {
			return th, err
		}
		th.colors = append(th.colors, c)
	}
	return th, nil
}

var fontVariants = map[string]font.Variant{"": "Sans", "sans": "Sans", "serif": "Serif", "mono": "Mono"}

// findFont returns one of the Liberation fonts that gonum embeds, or the font in a file.
func findFont(name string) (font.Font, *font.Cache, error) {
	if variant, ok := fontVariants[strings.ToLower(name)]; ok {
		return font.Font{Typeface: "Liberation", Variant: variant}, font.DefaultCache, nil
	}
	face := font.Font{Typeface: font.Typeface(name)}
	if ext := strings.ToLower(filepath.Ext(name)); ext != ".ttf" && ext != ".otf" {
		return face, nil, fault.Inputf("no font %q; use sans, serif, mono, or the path of a .ttf or .otf file", name)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return face, nil, fault.Inputf("reading the font: %w", err)
	}
	parsed, err := opentype.Parse(data)
	if err != nil {
		return face, nil, fault.Inputf("%s is not a font: %w", name, err)
	}
	return face, font.NewCache(font.Collection{{Font: face, Face: parsed}}), nil
}

func parseColor(name string) (color.NRGBA, error) {
	if c, ok := colornames.Map[strings.ToLower(name)]; ok {
		return color.NRGBA(c), nil
	}
	digits := strings.TrimPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.NRGBA{}, fault.Inputf(`no colour %q; write one like "#0072b2" or "steelblue"`, name)
	}
	return color.NRGBA{rgb[0], rgb[1], rgb[2], 0xff}, nil
}

func (th theme) color(i int) color.NRGBA { return th.colors[i%len(th.colors)] }

// linePen returns the pen of the i-th series' line.
func (th theme) linePen(i int, width vg.Length) draw.LineStyle {
	return th.pen(th.color(i), width, dashes[(i+i/len(markers))%len(dashes)])
}

// mix returns the colour that lies a share of the way from a to b.
func mix(a, b color.NRGBA, share float64) color.NRGBA {
	part := int(share * 256)
	blend := func(x, y uint8) uint8 { return uint8((int(x)*(256-part) + int(y)*part) / 256) }
	return color.NRGBA{blend(a.R, b.R), blend(a.G, b.G), blend(a.B, b.B), 0xff}
}

// pen returns a line style. Its width is in points at the default font size.
func (th theme) pen(c color.Color, width vg.Length, dash []vg.Length) draw.LineStyle {
	pen := draw.LineStyle{Color: c, Width: width * th.em / 9}
	for _, d := range dash {
		pen.Dashes = append(pen.Dashes, d*pen.Width)
	}
	return pen
}

// newPlot returns an empty gonum plot in the theme.
func (th theme) newPlot() *plot.Plot {
	p := plot.New()
	p.TextHandler = th.label.Handler
	restyle := func(to *text.Style, from text.Style) {
		to.Color, to.Font, to.Handler = from.Color, from.Font, from.Handler
	}
	restyle(&p.Title.TextStyle, th.heading)
	restyle(&p.Legend.TextStyle, th.small)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		restyle(&axis.Label.TextStyle, th.label)
		restyle(&axis.Tick.Label, th.small)
		axis.Label.Padding = th.em / 3
		axis.Padding = 0
		axis.LineStyle = th.pen(ink, 0.6, nil)
		axis.Tick.LineStyle = axis.LineStyle
		axis.Tick.Length = th.em / 3
	}
	return p
}
