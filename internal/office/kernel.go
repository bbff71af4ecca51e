//go:build termhood_kernel

package office

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"

	"github.com/termhood/termhood/internal/fault"
)

// do hands a job to the termhood program that started the kernel.
func do(ctx context.Context, j job) (r result, err error) {
	var in, stderr bytes.Buffer
	if err := gob.NewEncoder(&in).Encode(j); err != nil {
		return r, err
	}
	program := exec.CommandContext(ctx, cmp.Or(os.Getenv("TERMHOOD_PROGRAM"), "termhood"), "office-job")
	program.Stdin, program.Stderr = &in, &stderr
	out, err := program.Output()
	if err != nil {
		return r, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w: %s", program.Path, err, &stderr))
	}
	if err = gob.NewDecoder(bytes.NewReader(out)).Decode(&r); err == nil && r.Refusal != "" {
		err = fault.Inputf("%s", r.Refusal)
	}
	return r, err
}
