package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// clocked is the side that runs a termhood by the clock, in the scratch folder and with an empty store.
func (b *bench) clocked(ctx context.Context, binary string, env []string, args ...string) side {
	return func() (float64, error) {
		defer os.RemoveAll(b.path("home"))
		defer os.RemoveAll(b.path("out"))
		cmd := exec.CommandContext(ctx, binary, args...)
		var messages strings.Builder
		cmd.Dir, cmd.Stderr = b.dir, &messages
		cmd.Env = slices.Concat(os.Environ(), env, []string{"TERMHOOD_HOME=" + b.path("home")})
		start := time.Now()
		if err := cmd.Run(); err != nil {
			return 0, fmt.Errorf("termhood %s: %w\n%s", strings.Join(args, " "), err, &messages)
		}
		return time.Since(start).Seconds(), nil
	}
}

// againstEarlier compares a command that has no peer with the same in an earlier termhood, on all cores.
func (b *bench) againstEarlier(ctx context.Context, work string, want target, args ...string) error {
	if b.earlier == "" {
		fmt.Fprintln(os.Stderr, "passed over: give -earlier with the path of a termhood to compare with")
		return nil
	}
	earlier, err := filepath.Abs(b.earlier)
	if err != nil {
		return err
	}
	binary, err := b.build(ctx)
	if err != nil {
		return err
	}
	return b.compare(work, "earlier termhood", want, b.clocked(ctx, binary, nil, args...), b.clocked(ctx, earlier, nil, args...))
}

func (b *bench) terms(ctx context.Context) error {
	texts, err := pubmedTexts(ctx)
	if err != nil {
		return err
	}
	size, err := b.writeText(len(texts), func(i int) string { return texts[i] })
	if err != nil {
		return err
	}
	return b.againstEarlier(ctx, "terms rank, "+size, target{2, 5}, "terms", "rank", "text.txt")
}

func (b *bench) papers(ctx context.Context) error {
	return b.againstEarlier(ctx, "the papers", target{1.5, 3}, "run", "contes", "cvalue", "beyond")
}
