//go:build long

package system

import "testing"

func TestLongFiftyKilledRunsResume(t *testing.T) { killAndResume(t, 50) }
