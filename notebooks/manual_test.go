package notebooks_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// TestTheManualsGoBlocksRun runs them as the cells of one notebook, with the sample in place of the corpora and files that they name.
func TestTheManualsGoBlocksRun(t *testing.T) {
	testenv.SharedHome(t)
	t.Setenv("TERMHOOD_DATA_MIRROR", t.TempDir())
	onSample := strings.NewReplacer(`"pubmed-bacteria", `, "", `"bb3-2016"`, `"sample"`, `"texts"`, `"sample"`, `"ontology.obo"`, `"sample"`)
	notebook, blocks := []byte(`{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": []}`), 0
	// The page on figures goes on from the README's values, and from those of the page on ranking.
	for _, path := range append([]string{"../README.md", "../docs/ranking.md"}, glob(t, filepath.Join("..", "docs", "*.md"))...) {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(read(t, path), -1) {
			notebook, blocks = withCell(t, notebook, onSample.Replace(string(block[1]))), blocks+1
		}
	}
	if execute(t, notebook); blocks < 10 {
		t.Errorf("found only %d blocks", blocks)
	}
}
