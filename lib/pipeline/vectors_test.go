package pipeline

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
)

func milkAndSoilVectors(t *testing.T) *Vectors {
	t.Helper()
	text := NewCorpus(strings.Repeat("Raw milk and cheese come from a dairy. Wet soil and mud lie in a field. ", 200))
	v, err := TrainVectors(t.Context(), text, VectorOptions{Arch: SkipGram, Dim: 10, Sample: 1})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestSavedVectorsLoadAgain(t *testing.T) {
	testenv.Home(t)
	v := milkAndSoilVectors(t)
	want, err := v.Vector(t.Context(), "milk")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"v.txt", "v.bin", "v.vec.gz", "V.BIN.gz"} {
		path := filepath.Join(t.TempDir(), name)
		if err := v.Save(t.Context(), path); err != nil {
			t.Fatal(err)
		}
		loaded, err := LoadVectors(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := loaded.Vector(t.Context(), "Milk"); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, want)
		}
	}
}

func TestVectorsOutliveTheStore(t *testing.T) {
	home := testenv.Home(t)
	v := milkAndSoilVectors(t)
	os.RemoveAll(home)
	runtime.GC()
	near, err := v.Nearest(t.Context(), "milk", 4)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, row := range near.Rows {
		words = append(words, row[0].String())
	}
	if slices.Sort(words); !slices.Equal(words, []string{"cheese", "come", "dairy", "raw"}) {
		t.Errorf("nearest to milk: %q", words)
	}
	if _, err := v.Nearest(t.Context(), "and", 4); !fault.IsInput(err) {
		t.Errorf("a stop word gave %v", err)
	}
}
