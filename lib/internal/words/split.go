package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Word is the least part of a name that carries meaning: a run of letters, a
// number, a Greek letter or a sign. The token "IL6" holds two words.
type Word struct {
	// Form is the word in lower case, as word vectors know it.
	Form string
	// Stem is what the word shares with its variants: "II" and "two" have the stem
	// "2", "α" has "alpha", and the sign of "CD8+" has "positive".
	Stem string
	// Start and End are the offsets, in bytes, of the token that holds the word.
	Start, End int
}

// The stems of the signs + and −, which are also those of the words that spell them.
const (
	positive = "positive"
	negative = "negative"
)

// Split returns the words of a text. It leaves out punctuation, but for the signs
// that tell names apart, and the s of a possessive.
func (l Language) Split(text string) []Word {
	tokens := slices.Collect(Tokens(text))
	words := make([]Word, 0, len(tokens))
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		for isDecimalPoint(tokens, i+1) {
			token.Text, token.End, i = token.Text+"."+tokens[i+2].Text, tokens[i+2].End, i+2
		}
		switch sign := signAt(tokens, i); {
		case sign != "":
			words = append(words, Word{token.Text, sign, token.Start, token.End})
		case IsWord(token.Text) && !isPossessive(tokens, i):
			words = l.appendWords(words, token)
		}
	}
	return words
}

// touches reports whether token i exists, and follows the one before it with no space between.
func touches(tokens []Token, i int) bool {
	return 0 < i && i < len(tokens) && tokens[i-1].End == tokens[i].Start
}

// isDecimalPoint reports whether token i is a stop or a comma between digits, as in "2.5" and "1,2-diol".
func isDecimalPoint(tokens []Token, i int) bool {
	return touches(tokens, i) && touches(tokens, i+1) && (tokens[i].Text == "." || tokens[i].Text == ",") &&
		unicode.IsDigit(lastRune(tokens[i-1].Text)) && unicode.IsDigit(firstRune(tokens[i+1].Text))
}

func isPossessive(tokens []Token, i int) bool {
	return strings.EqualFold(tokens[i].Text, "s") && touches(tokens, i) && touches(tokens, i-1) && tokens[i-1].Text == "'"
}

// signAt returns the stem of token i if it is a sign that tells names apart, and else "".
func signAt(tokens []Token, i int) string {
	switch text := tokens[i].Text; text {
	case "+":
		return positive
	case "<", ">", "≤", "≥", "±", "#":
		return text
	case "-", "−":
		if isMinus(tokens, i) {
			return negative
		}
	}
	return ""
}

// isMinus tells the minus of "CD8- T cell" and "(-)-menthol" from a hyphen, which
// joins two words or waits for the second, as in "pre- and postnatal".
func isMinus(tokens []Token, i int) bool {
	if !touches(tokens, i) || !IsWord(tokens[i-1].Text) && !strings.Contains("(/", tokens[i-1].Text) {
		return false
	}
	if i+1 == len(tokens) {
		return true
	}
	next := tokens[i+1].Text
	if touches(tokens, i+1) {
		return strings.Contains(")/.;]", next) || next == "," && unicode.IsDigit(lastRune(tokens[i-1].Text))
	}
	return !slices.Contains([]string{"and", "or", "to", "et", "ou"}, next)
}

// appendWords cuts a token wherever letters, digits and Greek letters meet, and appends the parts.
func (l Language) appendWords(words []Word, token Token) []Word {
	first := len(words)
	for rest := strings.ToLower(withoutPluralOfSymbol(token.Text)); rest != ""; {
		form := rest[:firstPart(rest, token.Text)]
		rest = rest[len(form):]
		if len(words) > first && IsNumber(words[len(words)-1].Form) && rest == "" && numberEndings[form] {
			break
		}
		afterNumbered := len(words) > 0 && numbered[words[len(words)-1].Stem]
		switch number, letter := romanNumeral(form, afterNumbered); {
		case number == "":
			words = append(words, Word{form, l.stemOfPart(form), token.Start, token.End})
		case letter == "":
			words = append(words, Word{form, number, token.Start, token.End})
		default:
			words = append(words, Word{form[:len(form)-1], number, token.Start, token.End}, Word{letter, letter, token.Start, token.End})
		}
	}
	return words
}

// numberEndings add nothing to the number before them, as in "2nd".
var numberEndings = SetOf("st nd rd th")

// withoutPluralOfSymbol turns "UTIs" into "UTI". In lower case, no rule could.
func withoutPluralOfSymbol(token string) string {
	if base, ok := strings.CutSuffix(token, "s"); ok && len(base) > 1 && HasLetter(base) && base == strings.ToUpper(base) {
		return base
	}
	return token
}

// firstPart returns the length of the number, Greek letter or run of other letters
// that the lower-case rest of a token starts with. A word of the Greek language stays whole.
func firstPart(rest, token string) int {
	const mostGreekSymbols = 3
	isSymbol := func(r rune) bool { return false }
	if !isASCII(token) && countRunes(token, isGreek) <= mostGreekSymbols {
		isSymbol = func(r rune) bool { return isGreek(r) || r == 'ß' && countRunes(token, unicode.IsLower) == 1 }
	}
	first, size := utf8.DecodeRuneInString(rest)
	if isSymbol(first) {
		return size
	}
	isNumeric := func(r rune) bool { return unicode.IsDigit(r) || r == '.' }
	if end := strings.IndexFunc(rest, func(r rune) bool { return isNumeric(r) != isNumeric(first) || isSymbol(r) }); end >= 0 {
		return end
	}
	return len(rest)
}

func isGreek(r rune) bool { return r == 'µ' || unicode.Is(unicode.Greek, r) }

func countRunes(text string, test func(rune) bool) (n int) {
	for _, r := range text {
		if test(r) {
			n++
		}
	}
	return n
}

// romanNumeral reads the Roman numerals that [numerals] cannot list: V and X, and those with a
// letter after them, as in "type IIa". It returns "" for any other word.
func romanNumeral(form string, afterNumbered bool) (number, letter string) {
	if afterNumbered && form == "v" {
		return "5", ""
	}
	if afterNumbered && form == "x" {
		return "10", ""
	}
	base, letter := form[:len(form)-1], form[len(form)-1:]
	if "a" <= letter && letter <= "d" && (base == "ii" || base == "iii" || afterNumbered && strings.Trim(base, "ivx") == "") {
		return numerals[base], letter
	}
	return "", ""
}

func (l Language) stemOfPart(form string) string {
	if name, ok := greek[form]; ok {
		return name
	}
	if number, ok := numerals[form]; ok {
		return number
	}
	if stem := l.Stem(form); stem != "" {
		return stem
	}
	return form
}

// IsNumber reports whether a stem starts with a digit.
func IsNumber(stem string) bool { return stem != "" && '0' <= stem[0] && stem[0] <= '9' }

// Key returns what a name shares with all the other ways to write it. Two names are
// the same if they differ only in letter case, accents, typography, punctuation,
// plurals, British or American spelling, how a number or a Greek letter is written,
// or whether a compound is open, hyphenated or closed. Signs and the order of words count.
// A name with no word has the key "".
func (l Language) Key(name string) string { return keyOf(l.Split(name)) }

// keyOf runs the words' stems together, but for where that would make another name.
func keyOf(words []Word) string {
	if len(words) == 1 && IsNumber(words[0].Stem) {
		return words[0].Form // alone, "second" is a unit of time and "IV" a route
	}
	var key strings.Builder
	for i, word := range words {
		if i > 0 && mustStayApart(words[i-1].Stem, word.Stem) {
			key.WriteByte(' ')
		}
		key.WriteString(word.Stem)
	}
	return foldDigraphs(key.String())
}

// mustStayApart reports whether two stems would be misread if they touched: "1 2" is
// not "12", and the A of "vitamin A excess" is not half of the British digraph "ae".
func mustStayApart(first, second string) bool {
	return IsNumber(first) && IsNumber(second) || len(first) == 1 && second[0] == 'e'
}
