package words

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Definition is a place where a text says what a short form stands for.
type Definition struct {
	// Short is the short form in the singular, and Long the long form as it is written.
	Short, Long string
	// LongStart and LongEnd are the long form's offsets in the text, in bytes.
	LongStart, LongEnd int
}

var (
	// bracketed matches the first item in brackets: "(CSF)", "(CSF; n = 3)", "(cerebrospinal fluid)".
	bracketed = regexp.MustCompile(`[(\[]\s*([\pL\pN][^()\[\];,]{1,120}?)\s*[)\];,]`)
	// compound matches a word with its hyphenated parts, since "A-T" is one short form.
	compound = regexp.MustCompile(`[\pL\pN]+(?:[/-][\pL\pN]+)*`)
)

const (
	// reach is how many bytes before its bracket a long form may start.
	reach = 200
	// longestShortForm is the most characters that a short form has.
	longestShortForm = 12
)

// Definitions returns the definitions in a text, in order. They have the shape "long form
// (LF)" or "LF (long form)". A long form is found by its letters, in the manner of
// Schwartz and Hearst (2003): it holds those of the short form in order, the first at its start.
func Definitions(text string) []Definition {
	return slices.DeleteFunc(definitions(text), func(d Definition) bool { return d.Long == "" })
}

// definitions also returns each bracketed short form whose letters fit nothing,
// with an empty long form that ends where the text before the bracket does.
func definitions(text string) []Definition {
	var found []Definition
	for _, at := range bracketed.FindAllStringSubmatchIndex(text, -1) {
		inside, end := text[at[2]:at[3]], len(strings.TrimRightFunc(text[:at[0]], unicode.IsSpace))
		before := text[max(at[0]-reach, 0):max(end, at[0]-reach)]
		if short := singularForm(inside); IsShortForm(short) {
			long := spelledOut(short, before)
			if found = append(found, Definition{short, long, end - len(long), end}); long != "" {
				continue
			}
		}
		if short := singularForm(lastCompound(before)); IsShortForm(short) && len(inside) > len(short)+2 && Abbreviates(short, inside) {
			found = append(found, Definition{short, inside, at[2], at[3]})
		}
	}
	return found
}

func singularForm(short string) string { return strings.TrimSuffix(short, "s") }

// lastCompound returns the word, with its hyphenated parts, that a text ends with.
func lastCompound(text string) string {
	return text[len(strings.TrimRightFunc(text, func(r rune) bool { return IsWordRune(r) || r == '-' || r == '/' })):]
}

// IsShortForm reports whether a word could be an acronym: it is short, and
// two of its letters, or at least half of them, are capitals.
func IsShortForm(word string) bool {
	upper, lower, length := countRunes(word, unicode.IsUpper), countRunes(word, unicode.IsLower), utf8.RuneCountInString(word)
	return 1 < length && length <= longestShortForm && upper > 0 && (upper > 1 || upper >= lower) && lastCompound(word) == word
}

// Abbreviates reports whether short is a short form that starts as long does, and takes its letters from it in order.
func Abbreviates(short, long string) bool {
	short = singularForm(short)
	rest := spelledOut(short, long)
	return IsShortForm(short) && rest != "" && unicode.ToLower(firstRune(long)) == unicode.ToLower(firstRune(short)) && fewWords(short, long)
}

// spelledOut returns the shortest end of before that holds the letters of short
// in order, the first of them at the start of a word. It returns "" if there is none.
func spelledOut(short, before string) string {
	rest := before
	for i, letter := range slices.Backward([]rune(short)) {
		for found := !IsWordRune(letter); !found; {
			r, size := utf8.DecodeLastRuneInString(rest)
			if size == 0 {
				return ""
			}
			rest = rest[:len(rest)-size]
			found = unicode.ToLower(r) == unicode.ToLower(letter) && (i > 0 || !IsWordRune(lastRune(rest)))
		}
	}
	long := before[len(rest):]
	if !fewWords(short, long) || strings.ContainsAny(long, "();") || holdsCompound(long, short) {
		return ""
	}
	return long
}

// fewWords is Schwartz and Hearst's bound on the words of a long form.
func fewWords(short, long string) bool {
	letters := utf8.RuneCountInString(short)
	return len(strings.Fields(long)) <= min(letters+5, 2*letters)
}

func holdsCompound(text, word string) bool {
	return slices.Contains(compound.FindAllString(text, -1), word)
}

// Acronyms maps the short forms that a document defines to their long forms.
type Acronyms map[string]string

// FindAcronyms reads the [Definitions] of a text, with the help of the mentions that
// are marked in it. If a short form is a mention, so is its long form where one ends
// before the bracket, even if the letters do not fit, as in "myotonic dystrophy (DM)".
// A short form that is never defined stands for the mention that has its initials.
func FindAcronyms(text string, mentions []string) Acronyms {
	found, isMention := Acronyms{}, map[string]bool{}
	for _, mention := range mentions {
		isMention[mention] = true
	}
	for _, d := range definitions(text) {
		long := d.Long
		if mention := endingMention(text[max(d.LongEnd-reach, 0):d.LongEnd], isMention); isMention[d.Short] && mention != "" {
			long = mention
		}
		if long != "" && found[d.Short] == "" && !holdsCompound(long, d.Short) {
			found[d.Short] = long
		}
	}
	for _, mention := range mentions {
		if short := initials(mention); len(short) > 2 && isMention[short] && found[short] == "" {
			found[short] = mention
		}
	}
	return found
}

// endingMention returns the longest mention with which before ends.
func endingMention(before string, isMention map[string]bool) string {
	for token := range Tokens(before) {
		if rest := before[token.Start:]; isMention[rest] {
			return rest
		}
	}
	return ""
}

func initials(mention string) string {
	var letters []rune
	for token := range Tokens(mention) {
		if IsWord(token.Text) && !fillers[token.Text] && token.Text != "s" {
			letters = append(letters, unicode.ToUpper(firstRune(token.Text)))
		}
	}
	return string(letters)
}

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
		switch long := a[singularForm(word)]; {
		case long == "":
			return word
		case strings.Contains(mention, long):
			return ""
		default:
			return long
		}
	}
	return compound.ReplaceAllStringFunc(mention, func(word string) string {
		if a[singularForm(word)] != "" {
			return replace(word)
		}
		var parts strings.Builder
		for token := range Tokens(word) {
			parts.WriteString(replace(token.Text))
		}
		return parts.String()
	})
}
