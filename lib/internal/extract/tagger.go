package extract

import (
	"context"
	"iter"
	"math/rand/v2"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/words"
)

// A Tagger is an averaged perceptron (Collins 2002) trained on a tagged corpus.
// The general tagger's opinion is one of its features, so that it keeps its
// footing on words that the corpus lacks. It uses the corpus's own tag set.
type Tagger struct {
	Language string              `json:"language"`
	Tags     []string            `json:"tags"`
	Weights  map[string][]Weight `json:"weights"` // by feature
}

// A Weight is a feature's vote for one tag.
type Weight struct {
	Tag  int   `json:"t"` // index in Tags
	Vote int64 `json:"v"`
}

// Check returns an error if the tagger could not have come from [TrainTagger].
func (t *Tagger) Check() error {
	if len(t.Tags) == 0 || len(t.Tags) > maxTags {
		return fault.Inputf("the tagger has %d tags", len(t.Tags))
	}
	for _, weights := range t.Weights {
		for _, w := range weights {
			if w.Tag < 0 || w.Tag >= len(t.Tags) {
				return fault.Inputf("the tagger votes for a tag that it does not have")
			}
		}
	}
	_, err := languageNamed(t.Language)
	return err
}

// maxTags is the largest tag set that a tagger may have.
const maxTags = 1000

// retag tags a sentence, given the general tagger's tags.
func (t *Tagger) retag(words, general []string) []string {
	tags, votes := make([]string, len(words)), make([]int64, len(t.Tags))
	for i := range words {
		clear(votes)
		for feature := range tagFeatures(words, general, tags, i) {
			for _, w := range t.Weights[string(feature)] {
				votes[w.Tag] += w.Vote
			}
		}
		tags[i] = t.Tags[mostVoted(votes)]
	}
	return tags
}

func mostVoted(votes []int64) int {
	best := 0
	for tag, v := range votes {
		if v > votes[best] {
			best = tag
		}
	}
	return best
}

// tagFeatures yields the features of word i, whose predecessors have their
// tags. Each is valid until the next.
func tagFeatures(sentence, general, tags []string, i int) iter.Seq[[]byte] {
	at := func(list []string, offset int) string {
		if j := i + offset; j >= 0 && j < len(list) {
			return list[j]
		}
		return ""
	}
	word := strings.ToLower(sentence[i])
	letters := []rune(word)
	suffix := func(n int) string { return string(letters[max(0, len(letters)-n):]) }
	return func(yield func([]byte) bool) {
		feature := make([]byte, 0, 64)
		for kind, parts := range [...][2]string{
			{word}, {suffix(2)}, {suffix(3)}, {suffix(4)}, {string(letters[:min(3, len(letters))])}, {words.Shape(sentence[i])},
			{general[i]}, {general[i], at(general, 1)}, {at(general, 1), at(general, 2)}, {general[i], at(tags, -1)},
			{at(tags, -1), at(tags, -2)}, {word, at(tags, -1)}, {word, at(general, 1)}, {at(sentence, -1)}, {at(sentence, 1)},
		} {
			feature = append(feature[:0], 'a'+byte(kind))
			feature = append(append(append(feature, parts[0]...), ' '), parts[1]...)
			if !yield(feature) {
				return
			}
		}
	}
}

// A taggedSentence is a training example.
type taggedSentence struct {
	words, general []string
	tags           []int32 // None where the corpus gives none
}

// TrainTagger learns from the documents' own tags, in the given number of
// passes over their sentences. Its arithmetic is in integers, and so exact.
func TrainTagger(ctx context.Context, documents iter.Seq2[corpus.Document, error], language string, passes int, seed uint64) (*Tagger, error) {
	sentences, tags, err := readTagged(ctx, documents, language)
	if err != nil {
		return nil, err
	}
	bar := progress.Start(ctx, "Training the tagger", int64(passes*len(sentences)))
	defer bar.Done()
	p := perceptron{tags: tags, weights: map[string]*[]trainedWeight{}}
	random := rand.New(rand.NewPCG(seed, 0))
	for range passes {
		for _, i := range random.Perm(len(sentences)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			p.learn(sentences[i])
			bar.Add(1)
		}
	}
	return &Tagger{Language: language, Tags: tags, Weights: p.average()}, nil
}

func readTagged(ctx context.Context, documents iter.Seq2[corpus.Document, error], language string) ([]taggedSentence, []string, error) {
	lang, err := languageNamed(language)
	if err != nil {
		return nil, nil, err
	}
	var sentences []taggedSentence
	var tags dictionary
	for document, err := range documents {
		if err != nil {
			return nil, nil, err
		}
		for _, tokens := range document.Sentences {
			s := taggedSentence{words: composed(tokens)}
			if s.general, err = lang.generalTags(s.words); err != nil {
				return nil, nil, err
			}
			for _, token := range tokens {
				tag := int32(None)
				if token.Tag != "" {
					tag = tags.id(token.Tag)
				}
				s.tags = append(s.tags, tag)
			}
			sentences = append(sentences, s)
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
		}
	}
	switch n := len(tags.names); {
	case n == 0:
		return nil, nil, fault.Inputf("the corpus has no part-of-speech tags to learn from: give a tagged one, such as CoNLL-U")
	case n > maxTags:
		return nil, nil, fault.Inputf("the corpus has %d different tags, and a tagger may have at most %d", n, maxTags)
	}
	return sentences, tags.names, nil
}

type perceptron struct {
	tags    []string
	weights map[string]*[]trainedWeight
	clock   int64 // the words seen
}

type trainedWeight struct {
	Weight
	timed int64 // the sum of its changes, each times the clock
}

func (p *perceptron) learn(s taggedSentence) {
	guesses, votes := make([]string, len(s.words)), make([]int64, len(p.tags))
	for i, truth := range s.tags {
		p.clock++
		clear(votes)
		features := tagFeatures(s.words, s.general, guesses, i)
		for feature := range features {
			if weights := p.weights[string(feature)]; weights != nil {
				for _, w := range *weights {
					votes[w.Tag] += w.Vote
				}
			}
		}
		guess := mostVoted(votes)
		if truth != None && guess != int(truth) {
			for feature := range features {
				p.adjust(string(feature), int(truth), 1)
				p.adjust(string(feature), guess, -1)
			}
		}
		guesses[i] = p.tags[guess]
	}
}

func (p *perceptron) adjust(feature string, tag int, change int64) {
	weights := p.weights[feature]
	if weights == nil {
		weights = new([]trainedWeight)
		p.weights[feature] = weights
	}
	for i := range *weights {
		if w := &(*weights)[i]; w.Tag == tag {
			w.Vote, w.timed = w.Vote+change, w.timed+change*p.clock
			return
		}
	}
	*weights = append(*weights, trainedWeight{Weight{tag, change}, change * p.clock})
}

// average returns each weight's mean over the whole training, in hundredths.
func (p *perceptron) average() map[string][]Weight {
	averaged := map[string][]Weight{}
	for feature, weights := range p.weights {
		for _, w := range *weights {
			if vote := 100 * (w.Vote*(p.clock+1) - w.timed) / p.clock; vote != 0 {
				averaged[feature] = append(averaged[feature], Weight{w.Tag, vote})
			}
		}
	}
	return averaged
}
