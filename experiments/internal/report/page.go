package report

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/termhood/termhood/experiments/internal/results"
	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/lib/dataset"
)

//go:embed page.html
var pageText string

// A page is what the template of report.html is given.
type page struct {
	*Report
	Title        string
	Failed, Rest []results.Claim
	Sections     []section
	Credits      []dataset.Info
	HasIntervals bool
}

func (r *Report) writePage(w io.Writer, files []steps.File) error {
	helpers := template.FuncMap{"paragraphs": paragraphs, "class": class, "anchor": anchor}
	t, err := template.New("").Funcs(helpers).Parse(pageText)
	if err != nil {
		return err
	}

	p := page{Report: r, Title: cmp.Or(r.Spec.Title, r.Spec.Name)}
	for _, claim := range r.Claims {
		if claim.Status == results.Fails {
			p.Failed = append(p.Failed, claim)
		} else {
			p.Rest = append(p.Rest, claim)
		}
	}
	for _, g := range r.Grids {
		s := newSection(g)
		if i := slices.IndexFunc(files, func(f steps.File) bool { return f.Name == figureFile(g, "svg") }); i >= 0 {
			s.Image = template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(files[i].Data))
		}
		p.Sections = append(p.Sections, s)
		p.HasIntervals = p.HasIntervals || slices.ContainsFunc(g.Cells, func(c *results.Cell) bool { return !math.IsNaN(c.Low) })
	}
	for _, source := range r.Sources {
		info, builtin := dataset.Lookup(source.Name)
		if builtin && !slices.ContainsFunc(p.Credits, func(c dataset.Info) bool { return c.Name == info.Name }) {
			p.Credits = append(p.Credits, info)
		}
	}
	return t.Execute(w, p)
}

func paragraphs(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n\n"), func(p string) bool { return strings.TrimSpace(p) == "" })
}

// class gives a claim's status the style of the like verdict.
func class(name string) string {
	return cmp.Or(map[results.Status]string{results.Holds: "matches", results.Fails: "differs"}[results.Status(name)], name)
}

// anchor returns the id of a cell in the page.
func anchor(g *results.Grid, key results.Key) string {
	return fmt.Sprintf("%s.%x.%x", g.ID.Value, key.Row, key.Column)
}
