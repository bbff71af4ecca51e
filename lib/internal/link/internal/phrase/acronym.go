package phrase

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Acronyms maps the short forms that a document defines to their long forms.
type Acronyms map[string]string

// bracketed matches the first item in brackets: "(CSF)", "(CSF; n = 3)".
var bracketed = regexp.MustCompile(`[(\[]\s*([\pL\pN][\pL\pN/-]{1,11})\s*[)\];,]`)

// reach is how many bytes before its bracket a long form may start.
const reach = 200

// FindAcronyms reads the definitions "long form (short form)" in a text. The
// long form is found by its letters, in the manner of Schwartz and Hearst; if they
// do not fit, as in "myotonic dystrophy (DM)", it is the mention before the bracket.
// A short form that is never defined stands for the mention that has its initials.
func FindAcronyms(text string, mentions []string) Acronyms {
	found := Acronyms{}
	isMention := map[string]bool{}
	for _, mention := range mentions {
		isMention[mention] = true
	}
	for _, at := range bracketed.FindAllStringSubmatchIndex(text, -1) {
		short := singular(text[at[2]:at[3]])
		if !isShortForm(short) || found[short] != "" {
			continue
		}
		before := strings.TrimSpace(strings.ToValidUTF8(text[max(at[0]-reach, 0):at[0]], ""))
		long := spelledOut(short, before)
		if mention := endingMention(before, isMention); isMention[short] && mention != "" {
			long = mention
		}
		if long != "" && !slices.Contains(compound.FindAllString(long, -1), short) {
			found[short] = long
		}
	}
	for _, mention := range mentions {
		if short := initials(mention); len(short) > 2 && isMention[short] && found[short] == "" {
			found[short] = mention
		}
	}
	return found
}

func singular(short string) string { return strings.TrimSuffix(short, "s") }

// isShortForm reports whether at least half of a word's letters, or two, are capitals.
func isShortForm(word string) bool {
	upper, lower := 0, 0
	for _, r := range word {
		if unicode.IsUpper(r) {
			upper++
		} else if unicode.IsLower(r) {
			lower++
		}
	}
	return len(word) > 1 && upper > 0 && (upper > 1 || upper >= lower)
}

// spelledOut returns the shortest end of before that holds the letters of short
// in order, the first of them at the start of a word.
func spelledOut(short, before string) string {
	letters, text := []rune(short), []rune(before)
	at := len(text)
	for i, letter := range slices.Backward(letters) {
		if !isWordRune(letter) {
			continue
		}
		for at--; at >= 0; at-- {
			if unicode.ToLower(text[at]) == unicode.ToLower(letter) && (i > 0 || at == 0 || !isWordRune(text[at-1])) {
				break
			}
		}
		if at < 0 {
			return ""
		}
	}
	long := string(text[at:])
	if len(strings.Fields(long)) > min(len(letters)+5, 2*len(letters)) || strings.ContainsAny(long, "();") {
		return ""
	}
	return long
}

// endingMention returns the longest mention with which before ends.
func endingMention(before string, isMention map[string]bool) string {
	for token := range tokens(before) {
		if isMention[before] {
			return before
		}
		before = before[len(token):]
	}
	return ""
}

func initials(mention string) string {
	var letters []rune
	for token := range tokens(mention) {
		if r, _ := utf8.DecodeRuneInString(token); isWord(token) && !fillers[token] {
			letters = append(letters, unicode.ToUpper(r))
		}
	}
	return string(letters)
}

// compound matches a word with its hyphenated parts, since "A-T" is one short form.
var compound = regexp.MustCompile(`[\pL\pN]+(?:[/-][\pL\pN]+)*`)

// Expand replaces each short form in a mention by its long form, or drops it
// where the mention holds the long form too. A long form may hold a short one.
func (a Acronyms) Expand(mention string) string {
	if len(a) == 0 {
		return mention
	}
	return a.expandOnce(a.expandOnce(mention))
}

func (a Acronyms) expandOnce(mention string) string {
	replace := func(word string) string {
		switch long := a[singular(word)]; {
		case long == "":
			return word
		case strings.Contains(mention, long):
			return ""
		default:
			return long
		}
	}
	return compound.ReplaceAllStringFunc(mention, func(word string) string {
		if a[singular(word)] != "" {
			return replace(word)
		}
		var parts strings.Builder
		for token := range tokens(word) {
			parts.WriteString(replace(token))
		}
		return parts.String()
	})
}
