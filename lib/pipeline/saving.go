package pipeline

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"sync"

	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/dataset"
)

// lineage maps the id of each value made in this process to the paths of the
// files and folders that it was made from, so that saving it replaces none of them.
var lineage sync.Map

func pathsBehind(ids ...store.Recipe) []string {
	var paths []string
	for _, id := range ids {
		if more, ok := lineage.Load(id); ok {
			paths = append(paths, more.([]string)...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// readFrom notes that the content with an id was read from the sources, and returns the id.
func readFrom(id store.Recipe, sources ...string) store.Recipe {
	paths := pathsBehind(id)
	for _, source := range sources {
		if path, err := filepath.Abs(source); err == nil && !dataset.Builtin(source) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	lineage.Store(id, paths)
	return id
}

// madeFrom notes that the value with an id was made from the inputs, and returns the id.
func madeFrom(id store.Recipe, inputs ...store.Recipe) store.Recipe {
	if paths := pathsBehind(inputs...); paths != nil {
		lineage.Store(id, paths)
	}
	return id
}

// save writes the value with an id to a file, unless it was made from that file or from a folder that holds it.
func save(ctx context.Context, id store.Recipe, path string, write func(io.Writer) error) error {
	return outfile.Guard(ctx, outfile.Call{Inputs: pathsBehind(id)}, func(ctx context.Context) error {
		return outfile.Save(ctx, path, write)
	})
}
