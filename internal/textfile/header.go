package textfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// maxTitleLines is how many lines that are neither blank nor comments may stand above a header.
const maxTitleLines = 20

// A header is the line of a file that best names the wanted columns.
type header struct {
	cells     []string
	separator string
	line      int
	matches   int  // wanted columns that it names
	complete  bool // it names all that are required
	above     int  // lines of text above it, comments aside
	widest    int  // the most filled cells in one of those
	comment   bool // it stands in a comment, as MEDIC's does
}

// padding is all that an empty row holds.
const padding = " \t,;"

// filledHead yields the lines of Head that are not empty rows.
func (t *Text) filledHead(yield func(Line) bool) {
	lines := &lineReader{scanner: scanLines(strings.NewReader(t.Head))}
	for line, err := lines.next(); err == nil; line, err = lines.next() {
		if strings.Trim(line.Text, padding) != "" && !yield(line) {
			return
		}
	}
}

// findHeader returns the first complete header or, to show in a message, the best other.
func findHeader(t *Text, columns []Column) header {
	var best header
	var above []string
	for line := range t.filledHead {
		if len(above) > maxTitleLines {
			break
		}
		h := readHeader(line, t, columns)
		h.above = len(above)
		for _, title := range above {
			h.widest = max(h.widest, filled(splitLine(title, h.separator)))
		}
		if h.beats(best) {
			best = h
		}
		if best.complete && filled(best.cells) > 1 {
			break
		}
		if !h.comment {
			above = append(above, line.Text)
		}
	}
	return best
}

// beats reports whether h is a better header than one above it.
func (h header) beats(above header) bool {
	switch {
	case above.line == 0:
		return true
	case above.complete: // a title may well be the one word "Terms"
		return h.complete && filled(h.cells) > filled(above.cells)
	case h.complete || h.matches != above.matches:
		return h.complete || h.matches > above.matches
	}
	return above.comment || h.matches == 0 && h.above <= 2 && filled(above.cells) == 1 && filled(h.cells) > 1
}

// readHeader reads a line with the separator under which it names most columns.
func readHeader(line Line, t *Text, columns []Column) header {
	var best header
	text, comment := strings.CutPrefix(line.Text, "#")
	for _, separator := range []string{"\t", ",", ";", "|"} {
		if t.IsSheet && separator != "\t" {
			break
		}
		h := header{cells: splitLine(text, separator), separator: separator, line: line.Number, comment: comment, complete: true}
		folded := foldAll(h.cells)
		for _, c := range columns {
			if c.find(folded) >= 0 {
				h.matches++
			} else if c.Required {
				h.complete = false
			}
		}
		if best.line == 0 || h.matches > best.matches || h.matches == best.matches && len(h.cells) > len(best.cells) {
			best = h
		}
	}
	if len(best.cells) == 1 && t.Ext == ".csv" {
		best.separator = ","
	}
	return best
}

func splitLine(text, separator string) []string {
	r := &recordReader{separator: separator, lines: &lineReader{}, lenient: true, oneLine: true}
	cells, _ := r.split(Line{Text: text}) // a lenient reader of one line cannot fail
	return cells
}

// HasHeader reports whether a file that might also be plain lines is a table
// with these columns: a line of a list may happen to read "term".
func (t *Text) HasHeader(columns ...Column) bool {
	h := findHeader(t, columns)
	return h.complete && (t.IsDelimited() || !h.isProse()) && (h.above == 0 || h.matches > 1 || filled(h.cells) > h.widest || t.IsDelimited() && h.widest == 1)
}

// NamesAny reports whether one of the first lines looks like a header, and not
// like a sentence, and names any of the columns.
func (t *Text) NamesAny(columns ...Column) bool {
	const titles = 3
	if !slices.ContainsFunc(columns, t.mayName) {
		return false
	}
	h := findHeader(t, columns)
	return h.matches > 0 && filled(h.cells) > 1 && h.above <= titles && !h.isProse()
}

// isProse reports whether the line reads like "Text, images and sound".
func (h header) isProse() bool {
	const longest = 40
	return h.matches == 1 && slices.ContainsFunc(h.cells[1:], func(c string) bool { return len(c) > longest || strings.HasPrefix(c, " ") })
}

// NamesAll reports whether some line near the top names every one of the columns.
func (t *Text) NamesAll(columns ...Column) bool {
	return !slices.ContainsFunc(columns, func(c Column) bool { return !t.mayName(c) }) && findHeader(t, columns).matches == len(columns)
}

// mayName reports whether a header of the column stands anywhere in the head. Most prose fails this quick test.
func (t *Text) mayName(c Column) bool {
	if t.foldedHead == "" {
		t.foldedHead = strings.Map(foldRune, norm.NFC.String(t.Head))
	}
	return slices.ContainsFunc(c.headers(), func(name string) bool { return name != "" && strings.Contains(t.foldedHead, fold(name)) })
}

// LooksLikeTable reports whether the first lines all have the same number of
// tabs, or of commas or semicolons that no space follows.
func (t *Text) LooksLikeTable() bool {
	lines := t.HeadLines(10)
	return len(lines) > 1 && slices.ContainsFunc([]string{"\t", ",", ";"}, func(separator string) bool {
		cells := len(splitLine(strings.TrimSpace(lines[0]), separator))
		return cells > 1 && !strings.Contains(lines[0], separator+" ") &&
			!slices.ContainsFunc(lines, func(l string) bool { return len(splitLine(strings.TrimSpace(l), separator)) != cells })
	})
}

// caption matches the beginning of a title such as "Table 2. Sampling sites" or "List of terms".
var caption = regexp.MustCompile(`(?i)^((supplementa\w+ )?(table|tableau|tab\.|appendix|annexe?|sheet|figure|liste?) ?[A-Z]?[\dIVX]+\b|liste? (of|des?) )`)

// LikelyTitle returns the first line of a list and its number, if it reads as a caption, ends in a
// colon or is the only one that an empty line sets apart. Otherwise the number is 0.
func (t *Text) LikelyTitle() (title string, number int) {
	var numbers []int
	for line := range t.filledHead {
		if text := strings.Trim(line.Text, padding); !strings.HasPrefix(text, "# ") {
			title, numbers = cmp.Or(title, text), append(numbers, line.Number)
		}
	}
	n := len(numbers)
	apart := n > 2 && numbers[1] > numbers[0]+1 && numbers[n-1] == numbers[1]+n-2
	if !apart && !strings.HasSuffix(title, ":") && !caption.MatchString(title) {
		return "", 0
	}
	return title, numbers[0]
}

// IsDelimited reports whether the file's extension is that of a table.
func (t *Text) IsDelimited() bool { return slices.Contains([]string{".csv", ".tsv", ".tab"}, t.Ext) }

// quoteSome lists the first few cells, shortened, for a message.
func quoteSome(cells []string) string {
	const most = 12
	var quoted []string
	for _, c := range cells[:min(len(cells), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", Clean(c)))
	}
	if len(cells) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
