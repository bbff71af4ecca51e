package words

import "unicode"

// Shape abbreviates how a word is written: "IL-2R" gives "A-0A".
func Shape(word string) string {
	var runs []rune
	for _, r := range word {
		switch {
		case unicode.IsUpper(r):
			r = 'A'
		case unicode.IsLetter(r):
			r = 'a'
		case unicode.IsDigit(r):
			r = '0'
		}
		if len(runs) == 0 || runs[len(runs)-1] != r {
			runs = append(runs, r)
		}
	}
	return string(runs)
}
