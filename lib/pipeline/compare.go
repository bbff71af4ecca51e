package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/internal/records"
	"github.com/termhood/termhood/lib/internal/significance"
	"github.com/termhood/termhood/lib/tabular"
)

// Scored is what scoring a system gives, such as [Scores] for a normalizer and
// [RankingScores] for a ranker. Two of one kind can be compared.
type Scored interface {
	Table() *tabular.Table

	// measures names the scores that can be compared, the main one first.
	measures() []string
	// score returns the value of one of the measures.
	score(measure string) float64
	// pairWith sets the system beside a base of the same type, unit by unit, and
	// names the units, such as "documents". It refuses a base that was scored on other data.
	pairWith(base Scored, measure string) (pair significance.Pair, units string, err error)
}

// A System is a method's scores, under the name that a table gives it.
type System struct {
	Name   string
	Scores Scored
}

// CompareOptions are the options of [Compare].
type CompareOptions struct {
	// Measure is the score to compare. Normalizers have wang, accuracy and strict, and
	// rankers have ap, rprec, ap_all and rprec_all, and annotators span_f1 and linked_f1. The first of each is the default.
	Measure string `key:"measure"`
	// Level is the corrected p-value at or below which a difference is called significant.
	Level float64 `key:"level" default:"0.05" min:"0.0001" max:"0.5"`
	// Rounds is the number of random exchanges. The least p-value is 1 / (rounds + 1).
	Rounds int `key:"rounds" default:"4999" min:"99" max:"1000000"`
	// Seed draws the exchanges and the bootstrap's samples.
	Seed uint64 `key:"seed"`
}

// A Comparison says whether some systems are better than a base.
type Comparison struct {
	opts    CompareOptions
	units   string
	base    System
	systems []System
	results []significance.Result
}

// Compare tests each system against a base that was scored on the same data.
// It gives each difference, its paired 95% bootstrap interval, and a two-sided
// p-value from a paired randomisation test, with Holm's correction for the number
// of systems. Rankers are compared on the test part, or on all if there is none.
func Compare(ctx context.Context, opts CompareOptions, base System, systems ...System) (*Comparison, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	base, systems, err = checkSystems(base, systems)
	if err != nil {
		return nil, err
	}
	measures := base.Scores.measures()
	if opts.Measure = cmp.Or(opts.Measure, measures[0]); !slices.Contains(measures, opts.Measure) {
		return nil, fault.Inputf("these scores have no measure %q to compare; %s", opts.Measure, fault.List(measures))
	}

	c := &Comparison{opts: opts, base: base, systems: systems}
	for _, system := range systems {
		pair, units, err := system.Scores.pairWith(base.Scores, opts.Measure)
		if err != nil {
			return nil, fmt.Errorf("%s and %s: %w", system.Name, base.Name, err)
		}
		result, err := significance.Test(ctx, pair, opts.Rounds, opts.Seed)
		if err != nil {
			return nil, err
		}
		c.units, c.results = fmt.Sprintf("%d %s", pair.Units, units), append(c.results, result)
	}
	return c, nil
}

// checkSystems refuses systems that cannot be compared. If the base is among
// them, as when they are a whole sweep, it is taken out and keeps its name there.
func checkSystems(base System, systems []System) (System, []System, error) {
	for _, s := range append([]System{base}, systems...) {
		if s.Scores == nil || reflect.ValueOf(s.Scores).IsNil() {
			return base, nil, fault.Inputf("the system %q has no scores", s.Name)
		}
		if reflect.TypeOf(s.Scores) != reflect.TypeOf(base.Scores) {
			return base, nil, fault.Inputf("%q and %q are scored on different tasks, and cannot be compared", s.Name, base.Name)
		}
	}
	if i := slices.IndexFunc(systems, func(s System) bool { return s.Scores == base.Scores }); i >= 0 {
		base, systems = systems[i], slices.Delete(slices.Clone(systems), i, i+1)
	}
	if len(systems) == 0 {
		return base, nil, fault.Inputf("there is no system to compare with the base %q", base.Name)
	}

	named := map[string]bool{base.Name: true}
	for _, s := range systems {
		if named[s.Name] {
			return base, nil, fault.Inputf("two systems are called %q", s.Name)
		}
		named[s.Name] = true
	}
	return base, systems, nil
}

// Table has a row for the base and then one for each system. Its columns are
// system, measure and score; and for all but the base, the base_score, the
// difference between low and high, p, the corrected p_holm, and significant, which is 1 or 0.
func (c *Comparison) Table() *tabular.Table {
	p := make([]float64, len(c.results))
	for i, r := range c.results {
		p[i] = r.P
	}
	measure := c.opts.Measure
	baseScore := c.base.Scores.score(measure)
	rows := []records.Comparison{{System: c.base.Name, Measure: measure, Score: baseScore}}
	for i, corrected := range significance.Holm(p) {
		system, r := c.systems[i], c.results[i]
		rows = append(rows, records.Comparison{
			System: system.Name, Measure: measure, Score: system.Scores.score(measure), BaseScore: &baseScore,
			Difference: &r.Difference, Low: &r.Low, High: &r.High, P: &r.P, PHolm: &corrected, Significant: new(corrected <= c.opts.Level),
		})
	}
	t := tabular.FromRecords(rows...)
	t.Note = fmt.Sprintf("Each difference is from %s, with its paired 95%% bootstrap interval over %s. p is from a paired randomisation test, and p_holm has Holm's correction.",
		c.base.Name, c.units)
	return t
}

// MIMEBundle shows the comparison in a notebook.
func (c *Comparison) MIMEBundle() (map[string][]byte, error) { return c.Table().MIMEBundle() }

// aboutBase reports whether a column of a table of results is filled only when there is a base.
func aboutBase(column string) bool { return column == "disagree" || strings.HasPrefix(column, "base_") }
