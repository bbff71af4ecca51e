package corpus

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/jdkato/prose/v3/segment"
	_ "github.com/jdkato/prose/v3/segment/lang/fr" // registers the French model

	"github.com/termhood/termhood/lib/internal/words"
)

// A Sentence is a piece of a text.
type Sentence struct {
	// Text is exactly as in the whole, without the white space around it.
	Text string
	// Start is the number of characters before it.
	Start int
}

// Sentences cuts text into sentences. The language is "fr" for French; any
// other is read as English.
//
// No sentence ends inside "E. coli" or "et al." or at the end of a wrapped
// line. One does end at a blank line, and after a title or an item of a list.
func Sentences(text, language string) []Sentence {
	model := english
	if language == "fr" {
		model = french
	}
	var sentences []Sentence
	done, characters := 0, 0
	for _, block := range blocks(text) {
		start := block.start
		for _, end := range sentenceEnds(text[block.start:block.end], model) {
			piece := strings.TrimLeftFunc(text[start:block.start+end], unicode.IsSpace)
			start = block.start + end
			characters += utf8.RuneCountInString(text[done : start-len(piece)])
			done = start - len(piece)
			if piece != "" {
				sentences = append(sentences, Sentence{strings.TrimRightFunc(piece, unicode.IsSpace), characters})
			}
		}
	}
	return sentences
}

var english, french = segmenter("en"), segmenter("fr")

func segmenter(language string) func() *segment.Segmenter {
	return sync.OnceValue(func() *segment.Segmenter {
		s, err := segment.ForLanguage(language)
		if err != nil {
			panic(fmt.Sprintf("corpus: the embedded sentence model for %q is damaged: %v", language, err))
		}
		return s
	})
}

// sentenceEnds returns the byte offsets at which the sentences of a block end.
// Only a word that holds a full stop, or a question or exclamation mark, can end one.
func sentenceEnds(block string, model func() *segment.Segmenter) []int {
	var ends []int
	for done := 0; ; {
		mark := strings.IndexAny(block[done:], ".!?")
		if mark < 0 {
			break
		}
		start, end := done+mark, done+mark
		for start > done && !partsWords(block[start:]) {
			start--
		}
		for end < len(block) && !partsWords(block[end:]) {
			end++
		}
		if end < len(block) && endsSentence(strings.TrimLeftFunc(block[start:end], unicode.IsSpace), block[end:], model) {
			ends = append(ends, end)
		}
		done = end
	}
	return append(ends, len(block))
}

// partsWords reports whether a text starts with white space, other than that which French sets before "»".
func partsWords(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return unicode.IsSpace(r) && !strings.HasPrefix(text[size:], "»")
}

// endsSentence reports whether a sentence ends between word and the rest.
// Scientific usage decides first, and the Punkt model, which learnt its
// abbreviations from newspapers, decides for the short words that remain.
func endsSentence(word, rest string, model func() *segment.Segmenter) bool {
	bare := strings.TrimRight(word, ")]\"'”’» \u00a0\u202f")
	stem := strings.TrimRight(bare, ".!?")
	if stem == bare {
		return false
	}
	next := firstWord(rest)
	first, _ := utf8.DecodeRuneInString(next)
	if next == "" || strings.ContainsRune(",;:.!?)]»", first) {
		return false
	}
	if !strings.HasSuffix(bare, ".") {
		return bare == word || !unicode.IsLower(first)
	}
	stem = stem[strings.LastIndexAny(stem, `([/"`)+1:]
	switch lower, letters := strings.ToLower(stem), utf8.RuneCountInString(stem); {
	case leadingAbbreviations[lower]:
		return false
	case abbreviations[lower], isInitials(stem):
		// "protein A. The" and "Bacillus sp. These" end; "J. Smith" does not.
		return unicode.IsUpper(first) && isOpener(next)
	case letters == 0, letters > longestAbbreviation, strings.ContainsFunc(stem, unicode.IsDigit), isOpener(next) && unicode.IsUpper(first):
		return true
	}
	return len(model().Segment(stem+". "+next)) > 1
}

const longestAbbreviation = 4

func firstWord(s string) string {
	s = strings.TrimLeftFunc(s, unicode.IsSpace)
	if i := strings.IndexFunc(s, unicode.IsSpace); i >= 0 {
		return s[:i]
	}
	return s
}

// isInitials reports whether s is like "E", "i.v" or "U.S".
func isInitials(s string) bool {
	for part := range strings.SplitSeq(s, ".") {
		if r, size := utf8.DecodeRuneInString(part); size != len(part) || !unicode.IsLetter(r) {
			return false
		}
	}
	return true
}

func isOpener(word string) bool {
	word = strings.ToLower(strings.TrimRight(word, ",:"))
	return words.English.IsFunctionWord(word) || openers[word]
}

var (
	// leadingAbbreviations are followed by what they introduce.
	leadingAbbreviations = words.SetOf(`e.g i.e cf vs viz approx ca fig figs eq eqs ref refs tab vol pp dr mr mrs ms prof mme mlle`)
	// abbreviations may also be the last word of their sentence.
	abbreviations = words.SetOf(`al etc sp spp ssp subsp var pv bv cv gen nov str strep staph lact ent bact ps cl st lb lc
		no nos resp suppl dept univ inc ltd co corp art ex env chap mol wt`)
	// openers start a sentence when capitalised, as the stop words do.
	openers = words.SetOf(`however thus therefore moreover furthermore although finally together using since several many
		results le la les un une des il elle ils elles nous ce cet cette ces dans en pour mais`)
)

type byteRange struct{ start, end int }

// blocks cuts text at the line ends that no sentence crosses.
func blocks(text string) []byteRange {
	var all, paragraph []byteRange
	flush := func() {
		all = append(all, joinWrapped(text, paragraph)...)
		paragraph = paragraph[:0]
	}
	for start := 0; start < len(text); {
		end := len(text)
		if i := strings.IndexAny(text[start:], "\r\n"); i >= 0 {
			end = start + i
		}
		if strings.TrimSpace(text[start:end]) == "" {
			flush()
		} else {
			paragraph = append(paragraph, byteRange{start, end})
		}
		if start = end + 1; strings.HasPrefix(text[end:], "\r\n") {
			start++
		}
	}
	flush()
	return all
}

// joinWrapped joins each line of a paragraph to the one before, if that was
// only wrapped. Lines with no punctuation among them are a list.
func joinWrapped(text string, lines []byteRange) []byteRange {
	if len(lines) < 2 || !strings.ContainsAny(text[lines[0].start:lines[len(lines)-1].end], ".!?") {
		return lines
	}
	width := 0
	for _, l := range lines {
		width = max(width, columns(text[l.start:l.end]))
	}
	joined := []byteRange{lines[0]}
	for i, l := range lines[1:] {
		if wraps(text[lines[i].start:lines[i].end], firstWord(text[l.start:l.end]), width) {
			joined[len(joined)-1].end = l.end
		} else {
			joined = append(joined, l)
		}
	}
	return joined
}

// wraps reports whether a line goes on with the word next, in a paragraph
// whose longest line has the given width.
func wraps(line, next string, width int) bool {
	const narrowest, widest = 40, 120 // of text that is wrapped
	first, _ := utf8.DecodeRuneInString(next)
	if unicode.IsLower(first) || strings.HasSuffix(strings.TrimSpace(line), ",") {
		return true
	}
	bullet := strings.Trim(next, "-*•#") == ""
	return !bullet && narrowest <= width && width <= widest && columns(line)+1+columns(next) > width
}

// columns is the width of s, whether its accents are composed or not.
func columns(s string) int {
	n := 0
	for _, r := range strings.TrimRightFunc(s, unicode.IsSpace) {
		if r < utf8.RuneSelf || !unicode.IsMark(r) {
			n++
		}
	}
	return n
}
