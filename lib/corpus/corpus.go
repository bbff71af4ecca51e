// Package corpus holds the documents, tokens and mentions that termhood reads
// from files. To read them, call pipeline.LoadCorpus and then its Documents method.
//
// Every offset counts characters (Unicode code points) of the text as it is:
// a CRLF is two, and a byte-order mark none.
package corpus

// A Document is one text, with whatever annotation its format carries.
type Document struct {
	ID string
	// Text is as the file has it. It is empty for a bare list of mentions.
	Text string
	// Offset is the number of characters that precede Text in its file. A long
	// plain file comes as several Documents with one ID, and only its later
	// parts have an Offset.
	Offset int
	// Sentences is nil unless the format carries tokens.
	Sentences [][]Token
	Mentions  []Mention
	// Rejected are the places that a curator has marked as no mentions.
	Rejected []Span
	// Sheet is set on the first document of a table of mentions that has other columns.
	Sheet *Sheet
}

// A Sheet is the columns of a user's table that do not name a mention, kept so that results can carry them on.
type Sheet struct {
	Header []string
	Rows   []SheetRow
}

// A SheetRow is one row of a [Sheet]. Its Document and ID are empty if the row holds no mention.
type SheetRow struct {
	Document, ID, Mention string
	Cells                 []string
}

// A Token is a word or a punctuation mark.
type Token struct {
	// Tag and Lemma are empty if the format has none. Tags are Penn Treebank
	// tags where the file has them, and else Universal Dependencies tags.
	Text, Tag, Lemma string
	// Start and End are character offsets in the document's Text.
	Start, End int
}

// A Span is the characters from Start up to, but not including, End.
type Span struct{ Start, End int }

// A Mention is a phrase that refers to a concept.
type Mention struct {
	// Document and ID together name the mention.
	Document, ID string
	// Type is the annotation's class, such as Habitat, or empty.
	Type string
	// Text is the phrase, with composed accents and no space around it.
	Text string
	// Spans locate it: several for a discontinuous phrase, none in a bare list.
	Spans []Span
	// Concepts are its gold concepts' ids as the file has them, if any.
	Concepts []string
}
