package corpus

import "github.com/termhood/termhood/lib/internal/words"

// Words returns the words of a text as CONTES counts them: its runs of letters and digits, in
// lower case and without the stop words. They share one copy of the text: clone a word to keep it.
func Words(text string) []string { return words.Content(text) }
