package documents

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/office"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/internal/words"
)

// PDF returns the text of a PDF in reading order, without running heads and page
// numbers, and with the words that are broken at a line's end made whole.
func PDF(ctx context.Context, name string, data []byte) (string, error) {
	pages, err := office.ReadPDF(ctx, data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	blank := 0
	for _, page := range pages {
		if len(page.Lines) == 0 {
			blank++
		}
	}
	if blank == len(pages) {
		return "", fault.Inputf("%s: the PDF holds no text, so it is probably a scan; run it through OCR first", name)
	} else if 2*blank > len(pages) {
		progress.Warn(ctx, fmt.Sprintf("%s: %d of its %d pages hold no text, and are probably scans", name, blank, len(pages)))
	}
	return textOfPages(pages), nil
}

func textOfPages(pages []office.Page) string {
	dropRunningHeads(pages)
	var lines []office.Line
	for _, page := range pages {
		lines = append(lines, inReadingOrder(page)...)
	}
	return joinLines(lines)
}

var (
	digits     = regexp.MustCompile(`\d+`)
	pageNumber = regexp.MustCompile(`(?i)^[-–— \[(]*(page |p\. ?)?(\d{1,4}|[ivx]{1,6})( ?(/|of|sur) ?\d+)?[-–— \])]*$`)
)

// dropRunningHeads removes the outermost lines of a page that are page numbers, or that other pages repeat in the same place.
func dropRunningHeads(pages []office.Page) {
	type head struct {
		text  string
		atTop bool
	}
	const depth = 30 // points from the first or last line of the page
	headsOf := func(page office.Page) map[office.Line]head {
		top, bottom, heads := 0.0, page.Height, map[office.Line]head{}
		for _, l := range page.Lines {
			top, bottom = max(top, l.Top), min(bottom, l.Bottom)
		}
		for _, l := range page.Lines {
			if atTop := l.Top > top-depth && l.Top > 0.85*page.Height; atTop || l.Bottom < bottom+depth && l.Bottom < 0.2*page.Height {
				heads[l] = head{digits.ReplaceAllString(l.Text, "0"), atTop}
			}
		}
		return heads
	}

	seen := map[head]int{}
	for _, page := range pages {
		for _, h := range headsOf(page) {
			seen[h]++
		}
	}
	// Left and right pages may have heads of their own, and each chapter too.
	enough := min(3, max(2, len(pages)/2))
	for i, page := range pages {
		heads := headsOf(page)
		pages[i].Lines = slices.DeleteFunc(page.Lines, func(l office.Line) bool {
			h, outermost := heads[l]
			return outermost && (seen[h] >= enough || pageNumber.MatchString(l.Text))
		})
	}
}

// inReadingOrder returns a page's lines column by column. Nearly every file draws them so, and that
// order is kept. If it goes back and forth across the middle of the page, the lines are sorted
// into a left and a right column, between those that span both.
func inReadingOrder(page office.Page) []office.Line {
	const left, spanning, right = -1, 0, 1
	middle := page.Width / 2
	side := func(l office.Line) int {
		switch {
		case l.Right < middle+5:
			return left
		case l.Left > middle-5:
			return right
		}
		return spanning
	}
	// A table goes back and forth too, but its cells are narrow.
	isProse := func(l office.Line) bool { return l.Right-l.Left > page.Width/4 }
	crossings := 0
	for i := 1; i < len(page.Lines); i++ {
		if a, b := page.Lines[i-1], page.Lines[i]; side(a) == right && side(b) == left && isProse(a) && isProse(b) {
			crossings++
		}
	}
	if crossings < 4 {
		return page.Lines
	}

	lines := slices.Clone(page.Lines)
	slices.SortStableFunc(lines, func(a, b office.Line) int { return cmp.Compare(b.Top+b.Bottom, a.Top+a.Bottom) })
	for from, to := 0, 0; to <= len(lines); to++ {
		if to == len(lines) || side(lines[to]) == spanning {
			slices.SortStableFunc(lines[from:to], func(a, b office.Line) int { return side(a) - side(b) })
			from = to + 1
		}
	}
	return lines
}

// joinLines makes paragraphs of lines.
func joinLines(lines []office.Line) string {
	known, leading := vocabulary(lines), usualLeading(lines)
	var p prose
	for i, line := range lines {
		if i+1 == len(lines) {
			p.write(line.Text)
			break
		}
		next := lines[i+1]
		if start, broken := cutHyphen(line.Text); broken {
			if p.write(start); keepsHyphen(start, next.Text, known) {
				p.write("-")
			}
			continue
		}
		if p.write(line.Text + " "); endsParagraph(lines[max(i-1, 0)], line, next, leading) {
			p.end()
		}
	}
	return p.text()
}

// usualLeading returns the median distance from a line to the next below it.
func usualLeading(lines []office.Line) float64 {
	steps := []float64{12}
	for i := 1; i < len(lines); i++ {
		if step := lines[i-1].Bottom - lines[i].Bottom; step > 3 {
			steps = append(steps, step)
		}
	}
	slices.Sort(steps)
	return steps[len(steps)/2]
}

// endsParagraph reports whether a paragraph ends with a line. One goes on if the next line starts
// in lower case. Otherwise it ends at a gap, or where the next word would have fitted on the line.
func endsParagraph(previous, line, next office.Line, leading float64) bool {
	if first, _ := utf8.DecodeRuneInString(next.Text); unicode.IsLower(first) {
		return false
	}
	word, _, _ := strings.Cut(next.Text, " ")
	wordWidth := (next.Right - next.Left) * float64(len(word)+2) / float64(len(next.Text))
	width, widest := line.Right-line.Left, max(previous.Right-previous.Left, next.Right-next.Left)
	return line.Bottom-next.Bottom > 1.5*leading || width+wordWidth < 0.95*widest || len(line.Text) < 20
}

// cutHyphen returns a line without the hyphen that breaks its last word, if it has one.
func cutHyphen(line string) (start string, broken bool) {
	start = strings.TrimRight(line, "-‐\u00ad")
	last, _ := utf8.DecodeLastRuneInString(start)
	return start, start != line && words.IsWordRune(last)
}

func isOutsideWord(r rune) bool { return !words.IsWordRune(r) && r != '-' }

// vocabulary counts the words, with their hyphens, that stand whole on a line.
func vocabulary(lines []office.Line) map[string]int {
	known, continued := map[string]int{}, false
	for _, line := range lines {
		for i, word := range strings.FieldsFunc(words.Lower(line.Text), isOutsideWord) {
			if i > 0 || !continued {
				known[word]++
			}
		}
		_, continued = cutHyphen(line.Text)
	}
	return known
}

// keepsHyphen tells a compound such as "long-term" from a broken word. The document's own
// spelling decides. Where it has neither form, a compound is made of two words that it does have.
func keepsHyphen(line, next string, known map[string]int) bool {
	before, after := strings.FieldsFunc(words.Lower(line), isOutsideWord), strings.FieldsFunc(words.Lower(next), isOutsideWord)
	if len(before) == 0 || len(after) == 0 {
		return true
	}
	first, second := before[len(before)-1], after[0]
	if closed, hyphenated := known[first+second], known[first+"-"+second]; closed+hyphenated > 0 {
		return hyphenated > closed
	}
	initial, _ := utf8.DecodeRuneInString(next)
	final, _ := utf8.DecodeLastRuneInString(line)
	if !unicode.IsLower(initial) || !unicode.IsLower(final) {
		return true
	}
	const shortest = 4
	return len(first) >= shortest && len(second) >= shortest && known[first] > 0 && known[second] > 0
}
