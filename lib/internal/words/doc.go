// Package words says what a word is, and when two names are the same. Term
// extraction, normalization and annotation all read text through it, so they agree.
//
// It works at four levels, each built on the one before:
//
//	characters  [IsWordRune], [Plain] and [Tokens] see through typography; [Shape] sums up letter case
//	words       [Language.Split] and [Language.Stem] fold plurals, spellings and numerals
//	names       [Language.Key], [Language.Parse] and [Contradicts] compare phrases
//	lists       a [Lexicon] finds names, and [Definitions] finds a text's acronyms
//
// The two papers read words more simply, and their methods must keep doing so:
// [Runs] and [Content] are the words of CONTES, and [Language.Singular] is the
// singular of the C-Value* talk.
//
// The word lists are English and French. Other languages pass through them unharmed.
package words
