package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/termhood/termhood/lib/tabular"
)

// A target is the ratio that must hold, and the one to work toward.
type target struct{ atLeast, aim float64 }

// A side does the work once, and returns the CPU seconds of the part that counts.
type side func() (seconds float64, err error)

// compare runs the two sides in turn, and records their best times.
func (b *bench) compare(work, peerName string, want target, ours, peer side) error {
	best := [2]float64{math.Inf(1), math.Inf(1)}
	for range max(b.runs, 1) {
		for i, run := range []side{ours, peer} {
			seconds, err := run()
			if err != nil {
				return err
			}
			best[i] = min(best[i], seconds)
		}
	}
	ratio, reaches := best[1]/best[0], "neither"
	switch {
	case ratio >= want.aim:
		reaches = "the aim"
	case ratio >= want.atLeast:
		reaches = "the floor"
	}
	b.speed.Add(tabular.Text(work), tabular.Text(peerName), rounded(best[0], 3), rounded(best[1], 3),
		rounded(ratio, 1), rounded(want.atLeast, 1), rounded(want.aim, 1), tabular.Text(reaches))
	return nil
}

func rounded(x float64, digits int) tabular.Cell {
	scale := math.Pow10(digits)
	return tabular.Number(math.Round(x*scale) / scale)
}

// timed is the side that runs work in this process, garbage collection included.
func timed(work func() error) side {
	return func() (float64, error) {
		runtime.GC()
		var before, after syscall.Rusage
		err := errors.Join(syscall.Getrusage(syscall.RUSAGE_SELF, &before), work(), syscall.Getrusage(syscall.RUSAGE_SELF, &after))
		return cpuSeconds(&after) - cpuSeconds(&before), err
	}
}

func cpuSeconds(r *syscall.Rusage) float64 { return float64(r.Utime.Nano()+r.Stime.Nano()) / 1e9 }

//go:embed peers.py
var peers string

// python is the side that calls a function of peers.py with the fields of args,
// and decodes into answer whatever it returns beside its time.
func python[Args, Answer any](ctx context.Context, function string, args Args, answer *Answer) side {
	return func() (float64, error) {
		interpreter := os.Getenv("TERMHOOD_PYTHON")
		if interpreter == "" {
			return 0, errors.New("set TERMHOOD_PYTHON to a Python that has gensim and scikit-learn")
		}
		input, err := json.Marshal(args)
		if err != nil {
			return 0, err
		}
		cmd := exec.CommandContext(ctx, interpreter, "-c", peers, function)
		cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
		// Settings that hold OpenBLAS to an older processor would flatter termhood.
		cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "OPENBLAS_") })
		cmd.Env = append(cmd.Env, "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1")
		output, err := cmd.Output()
		if err != nil {
			return 0, fmt.Errorf("the peer %s: %w", function, err)
		}
		reply := struct {
			Seconds float64
			Answer  *Answer
		}{Answer: answer}
		err = json.Unmarshal(output, &reply)
		return reply.Seconds, err
	}
}
