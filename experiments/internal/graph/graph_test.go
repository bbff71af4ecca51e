package graph

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/testenv"
)

func TestSweepsAreInheritedAndEqualTasksAreOne(t *testing.T) {
	s, err := spec.Load(t.Context(), filepath.Join(testenv.Folder(t, "s.yaml", `version: 1
steps:
  ranker: {sweep: {measure: [m1, cvalue], seed: [0, 1]}}
  again: {use: ranker}
  all: {use: fitness, ranker: ranker}
  some: {use: fitness, ranker: {from: ranker, where: {seed: 1}}}`), "s.yaml"), nil)
	if err != nil {
		t.Fatal(err)
	}
	g, err := Build(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	names := map[string][]string{}
	for _, step := range g.Steps {
		for _, run := range step.Runs {
			names[step.ID] = append(names[step.ID], step.Name(run.Point))
		}
	}
	if len(names["all"]) != 4 || !slices.Equal(names["some"], []string{"some[measure=m1]", "some[measure=cvalue]"}) || len(g.Tasks) != 8 {
		t.Errorf("there are %d tasks, for %v", len(g.Tasks), names)
	}
}
