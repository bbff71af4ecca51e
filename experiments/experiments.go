// Package experiments runs specs: versioned YAML files that say what to compute
// and which tables and figures to make of it. docs/specs.md describes them.
//
// [Run] is all that a notebook needs. It computes only what the store lacks,
// and shares that store with package pipeline and with the termhood command.
package experiments

//go:generate go run ./internal/reference ..

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/termhood/termhood/experiments/internal/runner"
	"github.com/termhood/termhood/experiments/internal/spec"
	"github.com/termhood/termhood/internal/fault"
)

// Options says how to run a spec. The zero value runs all of it on all cores, and writes no files.
type Options struct {
	// Out is the folder under which each spec gets a folder of outputs.
	Out string
	// Force replaces files in that folder that were edited, that termhood did not write, or that another spec wrote.
	Force bool
	// AllowCode lets a spec compile its Go files and run its commands. No key in a spec can set it.
	AllowCode bool
	// Set changes the spec. Each is KEY=VALUE, for one of its params or for STEP.PARAMETER.
	Set []string
	// Only lists the ids of the tables, figures and files to make, if not all.
	Only []string
	// Jobs is the most tasks that run at once.
	Jobs int
	// Megabytes is a budget for the estimated memory of the tasks that run at once.
	Megabytes int
}

func (o Options) limits() runner.Limits {
	return runner.Limits{Jobs: cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), Megabytes: o.Megabytes}
}

// Run runs a spec, which is a built-in name or the path of a file.
func Run(ctx context.Context, spec string, opts Options) (*Results, error) {
	all, err := RunAll(ctx, []string{spec}, opts)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// RunAll checks several specs, then runs their tasks as one graph. With an
// error, it still returns the results of the specs that were completed.
func RunAll(ctx context.Context, specs []string, opts Options) ([]*Results, error) {
	started := time.Now()
	plans, err := loadAll(ctx, specs, opts)
	if err != nil {
		return nil, err
	}
	var goals []runner.Goal
	var names []string
	for _, p := range plans {
		goals, names = append(goals, p.goals...), append(names, p.spec.Name)
	}
	call, err := prepareFolders(ctx, plans, opts)
	if err != nil {
		return nil, err
	}
	done, err := runner.Run(ctx, strings.Join(names, ", "), goals, opts.limits())
	if err != nil {
		return nil, err
	}
	var all []*Results
	var failures []error
	for _, p := range plans {
		results, err := p.results(ctx, done)
		if err == nil && opts.Out != "" {
			err = results.write(ctx, call, started)
		}
		if err != nil {
			failures = append(failures, err)
		} else {
			all = append(all, results)
		}
	}
	return all, errors.Join(failures...)
}

func loadAll(ctx context.Context, specs []string, opts Options) ([]*Plan, error) {
	var plans []*Plan
	for _, name := range specs {
		p, err := Load(ctx, name, opts)
		if err != nil && len(specs) > 1 {
			return nil, fmt.Errorf("%s: %w", name, err)
		} else if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(plans, func(other *Plan) bool { return other.spec.Name == p.spec.Name }) {
			return nil, fault.Inputf("two of the specs are called %s, and would share the folder %s", p.spec.Name, p.folder())
		}
		plans = append(plans, p)
	}
	return plans, nil
}

// Load reads and checks a spec, and works out its tasks. It runs none of them.
func Load(ctx context.Context, name string, opts Options) (*Plan, error) {
	if opts.Jobs < 0 || opts.Megabytes < 0 {
		return nil, fault.Inputf("jobs and memory cannot be negative")
	}
	s, err := spec.Load(ctx, name, opts.Set)
	if err != nil {
		return nil, err
	}
	return newPlan(ctx, s, opts)
}

func (p *Plan) folder() string { return filepath.Join(p.opts.Out, p.spec.Name) }
