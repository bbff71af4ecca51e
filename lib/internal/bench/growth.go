package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"unicode"

	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/lib/internal/load"
	"github.com/termhood/termhood/lib/internal/words"
	"github.com/termhood/termhood/lib/tabular"
)

// grow runs a command at its usual size and at ten times it. prepare writes the
// inputs for a scale, and returns the command's arguments and a description of their size.
func (b *bench) grow(ctx context.Context, work string, prepare func(scale int) (args []string, size string, err error)) error {
	binary, err := b.build(ctx)
	if err != nil {
		return err
	}
	var usualSeconds, usualMegabytes float64
	for _, scale := range []int{1, 10} {
		args, size, err := prepare(scale)
		if err != nil {
			return err
		}
		seconds, megabytes, err := b.measure(ctx, binary, args)
		if err != nil {
			return err
		}
		var timeRatio, memoryRatio tabular.Cell
		if scale == 1 {
			usualSeconds, usualMegabytes = seconds, megabytes
		} else {
			timeRatio, memoryRatio = rounded(seconds/usualSeconds, 1), rounded(megabytes/usualMegabytes, 1)
		}
		b.growth.Add(tabular.Text(work), tabular.Text(size), rounded(seconds, 2), tabular.Int(int(megabytes)), timeRatio, memoryRatio)
	}
	return nil
}

// build compiles termhood, and returns the program's path.
func (b *bench) build(ctx context.Context) (string, error) {
	binary := b.path("termhood")
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/termhood/termhood").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building termhood: %w\n%s", err, out)
	}
	return binary, nil
}

// measure returns a command's CPU time and peak memory. On Linux a process
// inherits its parent's peak, so a fresh copy of this program starts it.
func (b *bench) measure(ctx context.Context, binary string, args []string) (seconds, megabytes float64, err error) {
	self, err := os.Executable()
	if err != nil {
		return 0, 0, err
	}
	home := b.path("home")
	defer os.RemoveAll(home)
	var messages strings.Builder
	cmd := exec.CommandContext(ctx, self, append([]string{"-usage", binary}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr = b.dir, append(os.Environ(), "TERMHOOD_HOME="+home), &messages
	out, err := cmd.Output()
	if err != nil {
		return 0, 0, fmt.Errorf("termhood %s: %w\n%s", strings.Join(args, " "), err, &messages)
	}
	_, err = fmt.Sscan(string(out), &seconds, &megabytes)
	return seconds, megabytes, err
}

func printUsage(ctx context.Context, command []string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	usage, unit := cmd.ProcessState.SysUsage().(*syscall.Rusage), 1024.0
	if runtime.GOOS == "darwin" {
		unit = 1
	}
	fmt.Println(cpuSeconds(usage), float64(usage.Maxrss)*unit/1e6)
	return nil
}

// A renamer makes copies of texts in which every rare word is a new one, so
// that the vocabulary grows with them.
type renamer map[string]int

func newRenamer(texts []string) renamer {
	counts := renamer{}
	for _, text := range texts {
		for _, word := range words.Runs(text) {
			counts[word]++
		}
	}
	return counts
}

// rename returns text as it is in copy k. Copy 0 is the original.
func (counts renamer) rename(text string, k int) string {
	if k == 0 {
		return text
	}
	var renamed strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		var before string
		before, text, _ = strings.Cut(text, word)
		if renamed.WriteString(before); counts[strings.ToLower(word)] <= 3 {
			renamed.WriteString(string([]rune{'z' - rune(k/26), 'a' + rune(k%26)}))
		}
		renamed.WriteString(word)
	}
	return renamed.String() + text
}

func pubmedTexts(ctx context.Context) (texts []string, err error) {
	for d, err := range load.Documents(ctx, textfile.Options{}, "pubmed-bacteria") {
		if err != nil {
			return nil, err
		}
		texts = append(texts, d.Text+"\n")
	}
	return texts, nil
}

// writeText writes n texts to text.txt, and describes their size.
func (b *bench) writeText(n int, text func(i int) string) (string, error) {
	count, distinct := 0, map[string]bool{}
	err := writeLines(b.path("text.txt"), n, func(i int) string {
		t := text(i)
		for _, word := range words.Runs(t) {
			if count++; !distinct[word] {
				distinct[strings.Clone(word)] = true
			}
		}
		return t
	})
	return fmt.Sprintf("%.1fM words, %d distinct", float64(count)/1e6, len(distinct)), err
}

func (b *bench) growEmbed(ctx context.Context) error {
	texts, err := pubmedTexts(ctx)
	if err != nil {
		return err
	}
	copies := newRenamer(texts)
	return b.grow(ctx, "embed", func(scale int) ([]string, string, error) {
		size, err := b.writeText(scale*len(texts), func(i int) string { return copies.rename(texts[i%len(texts)], i/len(texts)) })
		return []string{"embed", "text.txt", "-o", "vectors.bin", "--epochs", strconv.Itoa(b.epochs)}, size, err
	})
}

func (b *bench) growTerms(ctx context.Context) error {
	texts, err := pubmedTexts(ctx)
	if err != nil {
		return err
	}
	return b.grow(ctx, "terms rank", func(scale int) ([]string, string, error) {
		size, err := b.writeText(scale*len(texts)/10, func(i int) string { return texts[i*10/scale] })
		return []string{"terms", "rank", "text.txt"}, size, err
	})
}

func (b *bench) growRunner(ctx context.Context) error {
	const spec = `version: 1
steps:
  corpus: {source: tiny.txt}
  vectors: {corpus: corpus, dim: 4, sample: 1, sweep: {seed: [%s]}}
tables:
  sizes:
    cells: [{from: vectors, value: words}]
`
	return b.grow(ctx, "run", func(scale int) ([]string, string, error) {
		seeds := make([]string, 1000*scale)
		for i := range seeds {
			seeds[i] = strconv.Itoa(i)
		}
		err := os.WriteFile(b.path("tiny.txt"), []byte("Bacteria grow in raw milk."), 0o666)
		if err == nil {
			err = os.WriteFile(b.path("sweep.yaml"), fmt.Appendf(nil, spec, strings.Join(seeds, ", ")), 0o666)
		}
		return []string{"run", "sweep.yaml"}, fmt.Sprint(len(seeds), " tasks"), err
	})
}
