package extract

import "github.com/termhood/termhood/lib/internal/words"

var english = language{
	code:         "en",
	prepositions: words.SetOf("of to"),
	vague: words.SetOf(`such other several many same first previous various different certain few
		much more most less own further former latter last next numerous additional recent`),
	widen:      widenEnglish,
	connectors: words.SetOf("of to for in on with and against by at & 's"),
	idioms: bySecondWord(`in_contrast by_contrast in_addition in_fact in_order in_turn in_part in_conclusion in_summary
		for_example for_instance with_respect with_regard in_accordance on_behalf in_spite`),
	numbered: words.SetOf("type subtype serotype genotype class phase stage grade"),
	adverb:   "RB",
	noun:     "NN",
	common:   words.SetOf("the of and is are with that for"),
	mend:     mendEnglish,
}
