package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/words"
)

// scorableMentions returns the gold mentions that count, and warns of the rest.
func scorableMentions(ctx context.Context, o *Ontology, gold *Mentions) ([]corpus.Mention, error) {
	if gold == nil || !slices.ContainsFunc(gold.list, func(m corpus.Mention) bool { return len(m.Concepts) > 0 }) {
		return nil, fault.Inputf("the gold mentions have no concepts to score against")
	}
	covered := map[string]bool{}
	for _, m := range gold.list {
		covered[m.Type] = covered[m.Type] || slices.ContainsFunc(m.Concepts, o.has)
	}
	var kept []corpus.Mention
	var foreign []string
	for _, m := range gold.list {
		if len(m.Concepts) > 0 && covered[m.Type] {
			kept = append(kept, m)
		} else if len(m.Concepts) > 0 {
			foreign = append(foreign, m.Type)
		}
	}
	if len(kept) == 0 {
		return nil, fault.Inputf("none of the gold concepts is in the ontology")
	}
	if slices.Sort(foreign); len(foreign) > 0 {
		progress.Warn(ctx, fmt.Sprintf("gold mentions of a type that the ontology has no concept for are not scored: %d, of %.200s", len(foreign), strings.Join(slices.Compact(slices.Clone(foreign)), ", ")))
	}
	if n := len(gold.list) - len(kept) - len(foreign); n > 0 {
		progress.Warn(ctx, fmt.Sprintf("gold mentions with no concept are not scored: %d", n))
	}
	var lacking []string
	for _, m := range kept {
		if !slices.ContainsFunc(m.Concepts, o.has) {
			lacking = append(lacking, m.Concepts[0])
		}
	}
	if len(lacking) > 0 {
		progress.Warn(ctx, fmt.Sprintf("gold mentions whose concepts are obsolete or not in the ontology score 0: %d, the first being of %q", len(lacking), lacking[0]))
	}
	return kept, nil
}

func (o *Ontology) has(id string) bool {
	_, ok := o.graph.Index(id)
	return ok
}

// checkPairing refuses predictions that were made for other mentions than the
// gold, and warns if only some were. Ids alone cannot tell: a list numbers its rows.
func checkPairing(ctx context.Context, p *Predictions, gold *Mentions) error {
	texts := make(map[mentionKey]string, len(gold.list))
	for _, m := range gold.list {
		texts[keyOfMention(m)] = m.Text
	}
	var strays, others []corpus.Mention
	for _, predicted := range p.list {
		m := predicted.mention
		if text, ok := texts[keyOfMention(m)]; !ok {
			strays = append(strays, m)
		} else if m.Text != "" && !slices.Equal(words.Runs(m.Text), words.Runs(text)) {
			others = append(others, m)
		}
	}
	if len(strays) > 0 {
		if len(strays) == len(p.list) {
			return fault.Inputf("no prediction is for a gold mention: the first is for %s of document %q, and the first gold mention is %s of document %q",
				strays[0].ID, strays[0].Document, gold.list[0].ID, gold.list[0].Document)
		}
		progress.Warn(ctx, fmt.Sprintf("predicted mentions that the gold lacks are not scored: %d, the first being %s of document %q", len(strays), strays[0].ID, strays[0].Document))
	}
	if len(others) > 0 {
		m, paired := others[0], len(p.list)-len(strays)
		message := fmt.Sprintf("%d of %d predictions are for another mention than the gold one with their id: %s of document %q is %q, and %q in the gold",
			len(others), paired, m.ID, m.Document, m.Text, texts[keyOfMention(m)])
		if 2*len(others) > paired {
			return fault.Inputf("%s; normalize the gold file itself", message)
		}
		progress.Warn(ctx, message)
	}
	return nil
}
