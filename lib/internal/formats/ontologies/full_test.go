//go:build full

package ontologies

import (
	"path/filepath"
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// The counts are those of the files' own [Term], is_obsolete and is_a lines.
func TestFullOBOSamples(t *testing.T) {
	type counts struct{ terms, obsolete, links int }
	for name, want := range map[string]counts{
		"cio.obo":        {44, 0, 42},
		"doid.obo.gz":    {13982, 2481, 15995},
		"envo-basic.obo": {4323, 445, 3498},
		"ms.obo":         {2956, 282, 2829},
	} {
		o, warnings, err := read(t, Draft{}, filepath.Join(testenv.Need(t, "TERMHOOD_DATA_MIRROR"), "obo-samples", name))
		if err != nil {
			t.Fatal(err)
		}
		got := counts{terms: o.Len() + len(o.Obsolete()), obsolete: len(o.Obsolete())}
		for i := range o.Len() {
			got.links += len(o.Parents(i))
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v; warnings: %q", name, got, want, warnings)
		}
	}
}
