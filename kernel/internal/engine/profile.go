package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/pprof/profile"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// profile samples the worker's processor time during work, and prints where it went.
func (in invocation) profile(ctx context.Context, work func() error) error {
	order := wire.Order{Kind: wire.OrderProfile, Text: filepath.Join(in.dir, "profile")}
	if _, err := in.obey(ctx, order); err != nil {
		return err
	}
	worker := in.worker
	failure := work()
	if !worker.alive() {
		return failure
	}
	_, err := in.obey(context.WithoutCancel(ctx), order)
	data, errRead := os.ReadFile(order.Text)
	samples, errParse := profile.ParseData(data)
	if err = cmp.Or(err, errRead, errParse); err != nil {
		return errors.Join(failure, err)
	}
	in.printProfile(samples)
	return failure
}

// printProfile lists the notebook's functions and those that they call, and then its busiest lines.
func (in invocation) printProfile(p *profile.Profile) {
	var total time.Duration
	functions, lines := map[string]time.Duration{}, map[string]time.Duration{}
	for _, sample := range p.Sample {
		spent := time.Duration(sample.Value[len(sample.Value)-1])
		total += spent
		// The frames run from the innermost call outward. One that recurs counts once.
		counted, called := map[string]bool{}, ""
		for _, location := range sample.Location {
			for _, frame := range location.Line {
				name, file := strings.TrimPrefix(cell.FunctionName(frame.Function.Name), "main."), filepath.Base(frame.Function.Filename)
				if !strings.HasPrefix(file, "In[") {
					called = name[strings.LastIndexByte(name, '/')+1:]
					continue
				}
				if len(counted) == 0 {
					lines[fmt.Sprintf("%s:%d, in %s", file, frame.Line, name)] += spent
					counted[called] = true
				}
				counted[name] = true
			}
		}
		if len(counted) == 0 {
			counted["(the collector, and libraries' own goroutines)"] = true
		}
		for name := range counted {
			functions[name] += spent
		}
	}
	if total == 0 {
		in.out.print("That took too little processor time to sample.\n")
		return
	}
	delete(functions, "")
	in.out.print(fmt.Sprintf("Processor time: %v. A function's time includes what it calls.\n", total))
	in.table(slices.Concat(busiest("function", functions, total, 12), [][]string{{}}, busiest("line", lines, total, 5)))
}

// busiest returns a header and the rows of the n names that took longest.
func busiest(header string, times map[string]time.Duration, total time.Duration, n int) [][]string {
	names := slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Or(cmp.Compare(times[b], times[a]), cmp.Compare(a, b)) })
	rows := [][]string{{"share", "time", header}}
	for _, name := range names[:min(len(names), n)] {
		rows = append(rows, []string{fmt.Sprintf("%3d%%", 100*times[name]/total), times[name].String(), name})
	}
	return rows
}
