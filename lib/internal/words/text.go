package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// IsWordRune reports whether a character can be part of a word: a letter, a digit or an accent.
func IsWordRune(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return asciiWordRunes[r]
	}
	return lookUpWordRune(r)
}

func lookUpWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// asciiWordRunes spares most characters the search through Unicode's tables.
var asciiWordRunes = func() (table [utf8.RuneSelf]bool) {
	for r := range table {
		table[r] = lookUpWordRune(rune(r))
	}
	return table
}()

// IsWord reports whether a token holds a letter or a digit, and so is not punctuation.
func IsWord(token string) bool { return strings.ContainsFunc(token, startsWord) }

// HasLetter reports whether a token holds a letter, and so is neither punctuation nor a number.
func HasLetter(token string) bool { return strings.ContainsFunc(token, unicode.IsLetter) }

func startsWord(r rune) bool { return IsWordRune(r) && (r < utf8.RuneSelf || !unicode.IsMark(r)) }

// Runs returns the runs of letters and digits in a text, in lower case and with
// composed accents. They share one copy of the text: clone a word to keep it.
func Runs(text string) []string {
	const usualLength = 6 // of a word with the space after it
	text = strings.ToLower(norm.NFC.String(text))
	// This loop takes half the time of strings.FieldsFunc, which calls a function for each character.
	runs, start := make([]string, 0, len(text)/usualLength+1), -1
	for i, r := range text {
		if IsWordRune(r) {
			if start < 0 {
				start = i
			}
		} else if start >= 0 {
			runs, start = append(runs, text[start:i]), -1
		}
	}
	if start >= 0 {
		runs = append(runs, text[start:])
	}
	return runs
}

// Content returns the words of a text as CONTES counts them: its [Runs] without the English function words.
func Content(text string) []string {
	return slices.DeleteFunc(Runs(text), English.IsFunctionWord)
}

const softHyphen = '\u00ad'

// isInvisible reports whether a character only guides the breaking and joining of
// lines: the soft hyphen, and the spaces and joiners that have no width.
func isInvisible(r rune) bool {
	return r == softHyphen || r == '\u200b' || r == '\u200c' || r == '\u200d' || r == '\u2060' || r == '\ufeff'
}

func isSubscriptDigit(r rune) bool { return '₀' <= r && r <= '₉' }

// isStyled reports whether a character is only another shape of plain ones: a
// ligature, a subscript or superscript, a Roman numeral or a full-width form.
func isStyled(r rune) bool {
	return r == '¹' || r == '²' || r == '³' || '⁰' <= r && r <= 'ₜ' || 'Ⅰ' <= r && r <= 'ⅿ' ||
		'ﬀ' <= r && r <= 'ﬆ' || '！' <= r && r <= '～' || r == 'Ĳ' || r == 'ĳ'
}

// Plain writes a text as a typewriter would, and keeps its letter case. Ligatures
// become letters, "CO₂" becomes "CO2", curly quotation marks and short dashes
// become straight ones, and a word that a soft hyphen breaks is whole again.
func Plain(text string) string {
	if isASCII(text) {
		return text
	}
	var plain strings.Builder
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch at += size; {
		case r == softHyphen:
			at += lineBreak(text[at:])
		case isInvisible(r):
		case r == '’', r == '‘':
			plain.WriteByte('\'')
		case r == '“', r == '”':
			plain.WriteByte('"')
		case r == '‐', r == '‑', r == '–':
			plain.WriteByte('-')
		case isStyled(r):
			plain.WriteString(norm.NFKC.String(string(r)))
		default:
			plain.WriteString(text[at-size : at])
		}
	}
	return norm.NFC.String(plain.String())
}

// Lower returns the form in which two tokens are the same word: [Plain], and in lower case.
func Lower(text string) string { return strings.ToLower(Plain(text)) }

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// lineBreak returns the length of the one line break, with the blanks around it,
// that a text starts with. It returns 0 if the text starts otherwise.
func lineBreak(text string) int {
	blanks := text[:len(text)-len(strings.TrimLeft(text, " \t\r\n"))]
	if strings.Count(blanks, "\n") != 1 {
		return 0
	}
	return len(blanks)
}

// A Token is a run of letters and digits, or any other single character but a space.
type Token struct {
	// Text is the token in [Plain] characters.
	Text string
	// Start and End are its offsets in the text, in bytes.
	Start, End int
}

// Tokens yields the tokens of a text. A word that is broken at the end of a line,
// by a soft hyphen or by a hyphen between small letters, is one token.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for start := 0; start < len(text); {
			r, size := utf8.DecodeRuneInString(text[start:])
			token := Token{Start: start, End: start + size}
			if startsWord(r) {
				token.End = endOfWord(text, start)
			}
			if start = token.End; unicode.IsSpace(r) || unicode.IsControl(r) || isInvisible(r) {
				continue
			}
			if token.Text = Plain(text[token.Start:token.End]); startsWord(r) && strings.Contains(token.Text, "\n") {
				token.Text = strings.Join(strings.Fields(strings.ReplaceAll(token.Text, "-", "")), "")
			}
			if !yield(token) {
				return
			}
		}
	}
}

// endOfWord returns the offset at which the word that begins at start ends.
func endOfWord(text string, start int) int {
	end, last := start, rune(0)
	for at := start; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch at += size; {
		case IsWordRune(r) || isSubscriptDigit(r):
			end, last = at, r
		case r == softHyphen:
			at += lineBreak(text[at:])
		case isInvisible(r):
		case (r == '-' || r == '‐') && unicode.IsLower(last) && continuesOnNextLine(text[at:]):
			at += lineBreak(text[at:])
		default:
			return end
		}
	}
	return end
}

// continuesOnNextLine reports whether what follows a hyphen is a line break and a small letter.
func continuesOnNextLine(text string) bool {
	n := lineBreak(text)
	return n > 0 && unicode.IsLower(firstRune(text[n:]))
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// SetOf returns the set of the words in a list.
func SetOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// pairsOf reads a list such as "mice:mouse feet:foot", and returns its words in order.
func pairsOf(list string) []string { return strings.Fields(strings.ReplaceAll(list, ":", " ")) }

// tableOf reads the same kind of list into a map from each pair's first word to its second.
func tableOf(list string) map[string]string {
	table := map[string]string{}
	for pair := range slices.Chunk(pairsOf(list), 2) {
		table[pair[0]] = pair[1]
	}
	return table
}

// HasAnySuffix reports whether a word ends with one of the suffixes.
func HasAnySuffix(word string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(word, s) })
}
