package engine

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/cell"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

// testFunction matches the name of a function that "go test" would run.
var testFunction = regexp.MustCompile(`^(Test|Benchmark|Example)($|[^\p{Ll}.][^.]*$)`)

func runTests(ctx context.Context, in invocation) error { return in.goTest(ctx, false) }

func runBenchmarks(ctx context.Context, in invocation) error { return in.goTest(ctx, true) }

// goTest writes and runs the main function that "go test" would, for the notebook's tests and examples or for its benchmarks.
func (in invocation) goTest(ctx context.Context, benchmarks bool) error {
	// What follows a slash picks subtests.
	first, _, _ := strings.Cut(unquoted(in.args), "/")
	pattern, err := regexp.Compile(first)
	if err != nil {
		return wire.Fail("usage", err.Error())
	}
	reply, err := in.checker.ask(ctx, wire.Request{Kind: wire.RequestList})
	if err != nil {
		return err
	}

	var additions strings.Builder
	for _, n := range reply.Names {
		kind := testFunction.FindStringSubmatch(n.Name)
		switch {
		case n.Kind != "func" || kind == nil || !pattern.MatchString(n.Name) || (kind[1] == "Benchmark") != benchmarks:
		case kind[1] != "Example":
			fmt.Fprintf(&additions, ".%s(%q, %[2]s)", kind[1], n.Name)
		case n.Output != "":
			fmt.Fprintf(&additions, ".Example(%q, %[1]s, %q)", n.Name, n.Output)
		}
	}
	if additions.Len() == 0 {
		return fmt.Errorf("the notebook has no such function to run: declare one like func %s", map[bool]string{false: "TestName(t *testing.T)", true: "BenchmarkName(b *testing.B)"}[benchmarks])
	}

	// Only the go command keeps programs from importing testdeps, and cells are compiled without it.
	code := fmt.Sprintf(`import (%[1]ssuite %[2]q; %[1]sdeps "testing/internal/testdeps"; %[1]stesting "testing")
		if s := new(%[1]ssuite.Suite)%[3]s; !s.Run(%[4]q, %[1]stesting.MainStart(%[1]sdeps.TestDeps{}, s.Tests, s.Benchmarks, nil, s.Examples)) { %[1]ssuite.Fail() }`,
		cell.Mark, build.Module+"/kernel/internal/engine/suite", &additions, unquoted(in.args))
	parts := in.cell.parts
	err = in.run(ctx, in.session.name(in.cell.Count), code, true)
	if failure := new(Error); errors.As(err, &failure) && failure.Name == "error" {
		err = wire.Fail("FAIL", "not all passed")
	}
	// It is no part of the notebook's program, though the cell depends on what the tests read.
	in.cell.parts = append(parts, "")
	return err
}
