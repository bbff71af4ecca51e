package textfile

// Options name the encoding of files and the columns of tables.
type Options struct {
	// Encoding of files that have no byte-order mark, such as windows-1252 or utf-16le.
	Encoding string `key:"encoding" default:"utf-8"`
	// TextColumn heads a table's texts, if "text" does not.
	TextColumn string `key:"text_column"`
	// DocumentColumn heads a table's document ids, if "document" does not.
	DocumentColumn string `key:"document_column"`
	// MentionColumn heads a table's mentions, if "mention" does not.
	MentionColumn string `key:"mention_column"`
	// MentionIDColumn heads a table's mention ids, if "mention_id" does not.
	MentionIDColumn string `key:"mention_id_column"`
	// ConceptColumn heads the mentions' concept ids, if "concept" does not.
	ConceptColumn string `key:"concept_column"`
	// TypeColumn heads the mentions' types, if "type" does not.
	TypeColumn string `key:"type_column"`
	// TermColumn heads a table's terms, if "term" does not.
	TermColumn string `key:"term_column"`
	// IDColumn heads an ontology's concept ids, if "id" does not.
	IDColumn string `key:"id_column"`
	// LabelColumn heads an ontology's labels, if "label" does not.
	LabelColumn string `key:"label_column"`
	// ParentsColumn heads an ontology's parent ids, if "parents" does not.
	ParentsColumn string `key:"parents_column"`
	// SynonymsColumn heads an ontology's synonyms, if "synonyms" does not.
	SynonymsColumn string `key:"synonyms_column"`
}

// Text is the required column of documents' texts.
func (o Options) Text() Column {
	return Column{Name: "text", Chosen: o.TextColumn, Required: true, Verbatim: true, Others: []string{"texts", "texte", "abstract", "full_text"}}
}

// Document is the optional column of document ids.
func (o Options) Document() Column {
	return Column{Name: "document", Chosen: o.DocumentColumn, Others: []string{"document_id", "doc", "doc_id", "pmid"}}
}

// Mention is the required column of mentions.
func (o Options) Mention() Column {
	return Column{Name: "mention", Chosen: o.MentionColumn, Required: true, Others: []string{"mentions", "mention_text"}}
}

// MentionID is the optional column of mention ids.
func (o Options) MentionID() Column {
	return Column{Name: "mention_id", Chosen: o.MentionIDColumn}
}

// Concept is the optional column of mentions' concept ids.
func (o Options) Concept() Column {
	return Column{Name: "concept", Chosen: o.ConceptColumn, Others: []string{"concepts", "concept_id", "concept_ids"}}
}

// Term is the required column of terms.
func (o Options) Term() Column {
	return Column{Name: "term", Chosen: o.TermColumn, Required: true, Others: []string{"terms", "terme", "termes"}}
}
