package engine

import (
	"context"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
)

// This file tells the user what the [ledger] knows.

// enter records the cell that has just run, with a digest of each variable that it set.
func (b *backend) enter(ctx context.Context, r *record) {
	// Only a cell with an ID can be run again, and one that did not compile has changed nothing.
	if r.Count == 0 || len(r.parts) == 0 {
		return
	}
	if names := slices.Sorted(maps.Keys(r.symbols)); r.ID != "" && len(names) > 0 {
		order := wire.Order{Kind: wire.OrderDigest}
		for _, name := range names {
			order.Symbols = append(order.Symbols, r.symbols[name])
		}
		if outcome := b.worker.obey(context.WithoutCancel(ctx), order); outcome != nil {
			for i, digest := range outcome.Lines {
				r.writes[names[i]] = digest
			}
		}
	}
	b.ledger.enter(r)
}

// remark shows one quiet line, if it is not empty.
func (o *outlet) remark(line string) {
	if line != "" {
		o.display(wire.Display{Bundle: map[string][]byte{
			render.Plain: []byte(line),
			"text/html":  []byte(`<small class="tex2jax_ignore" style="opacity:.7">` + html.EscapeString(line) + "</small>"),
		}})
	}
}

func listStale(_ context.Context, in invocation) error {
	cells, names := in.ledger.stale()
	var rows [][]string
	for _, r := range cells {
		opening, _, _ := strings.Cut(strings.TrimSpace(r.Code), "\n")
		rows, r.announced = append(rows, []string{r.String(), "reads " + strings.Join(names[r], ", "), fmt.Sprintf("%.60s", opening)}), true
	}
	if in.table(rows); rows == nil {
		in.out.print("No cell is out of date.\n")
	}
	if orphans := in.ledger.orphans(func(*record) bool { return true }); len(orphans) > 0 {
		in.out.print("No cell sets these any more, so a restart would lose them: " + strings.Join(orphans, ", ") + "\n")
	}
	return nil
}

// refresh runs the cells that are out of date again, in order, and stops at the first that fails.
func refresh(ctx context.Context, in invocation) error {
	if cells, _ := in.ledger.stale(); len(cells) == 0 {
		in.out.print("No cell is out of date.\n")
		return nil
	}
	// Cells that read each other's results would never settle.
	for budget := 4 * len(in.ledger.cells); budget > 0; budget-- {
		cells, _ := in.ledger.stale()
		if len(cells) == 0 {
			return nil
		}
		next := cells[0]
		for in.ledger.displaced(next) != nil {
			next = in.ledger.displaced(next)
		}
		if strings.Contains(next.Code, "%refresh") || strings.Contains(next.Code, "%reset") {
			return fmt.Errorf("%s is out of date, but holds %%refresh or %%reset: run it yourself", next)
		}
		in.out.remark(next.String() + " again:")
		if err := in.session.runCell(ctx, in.backend, next.Cell); err != nil {
			return err
		}
	}
	return fmt.Errorf("the cells keep putting each other out of date: restart the kernel and run all")
}
