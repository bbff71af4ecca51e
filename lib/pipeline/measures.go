package pipeline

import (
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/tabular"
)

// Measures are all the ways to score candidates.
type Measures struct{ names []string }

// ListMeasures returns the measures.
func ListMeasures() *Measures { return &Measures{Measure("").Choices()} }

// Table has a record for each measure, under the columns measure, label,
// trained (1 if it must be fitted to gold terms) and formula.
func (m *Measures) Table() *tabular.Table {
	var rows []records.Measure
	for _, name := range m.names {
		measure := Measure(name)
		rows = append(rows, records.Measure{Measure: name, Label: measure.Label(), Trained: measure.NeedsGold(), Formula: measure.Formula()})
	}
	return tabular.FromRecords(rows...)
}

// MIMEBundle shows the measures in a notebook.
func (m *Measures) MIMEBundle() (map[string][]byte, error) { return m.Table().MIMEBundle() }
