package pipeline

import "github.com/termhood/termhood/lib/tabular"

// Measures are all the ways to score candidates.
type Measures struct{ names []string }

// ListMeasures returns the measures.
func ListMeasures() *Measures { return &Measures{Measure("").Choices()} }

// Table has a record for each measure, under the columns measure, label,
// trained (1 if it must be fitted to gold terms) and formula.
func (m *Measures) Table() *tabular.Table {
	t := tabular.New("measure", "label", "trained", "formula")
	for _, name := range m.names {
		measure, trained := Measure(name), 0
		if measure.NeedsGold() {
			trained = 1
		}
		t.Add(tabular.Text(name), tabular.Text(measure.Label()), tabular.Int(trained), tabular.Text(measure.Formula()))
	}
	return t
}

// MIMEBundle shows the measures in a notebook.
func (m *Measures) MIMEBundle() (map[string][]byte, error) { return m.Table().MIMEBundle() }
