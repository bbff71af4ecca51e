//go:build long

package kernel_test

import (
	"testing"

	"github.com/termhood/termhood/internal/testenv"
)

// With an empty store this trains sixteen sets of word vectors, which is too long for the full tier.
func TestLongFiguresUnderNbclient(t *testing.T) {
	testenv.Need(t, "TERMHOOD_DATA_MIRROR")
	install(t)
	run(t, python(t, "lessons.py", lessons(t, "figures")[0]))
}
