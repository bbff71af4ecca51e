package pipeline

import (
	"context"
	"iter"
	"os"
	"runtime"
	"strings"
	"sync"
	"weak"

	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/progress"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/word2vec"
)

// tokenised holds a corpus as word ids, from the first training on it, for all the others.
type tokenised struct {
	mutex sync.Mutex
	words *word2vec.Corpus
}

// tokenisedCorpora has an entry for each corpus that was trained on and is still in use. It is no field
// of Corpus, or word2vec's code would count in the key of everything that is made from a corpus.
var (
	tokenisedCorpora = map[weak.Pointer[Corpus]]*tokenised{}
	tokenisedMutex   sync.Mutex
)

// tokensOf returns the entry of a corpus, which is empty at first.
func tokensOf(text *Corpus) *tokenised {
	tokenisedMutex.Lock()
	defer tokenisedMutex.Unlock()
	key := weak.Make(text)
	if tokenisedCorpora[key] == nil {
		tokenisedCorpora[key] = new(tokenised)
		runtime.AddCleanup(text, forgetTokens, key)
	}
	return tokenisedCorpora[key]
}

func forgetTokens(key weak.Pointer[Corpus]) {
	tokenisedMutex.Lock()
	defer tokenisedMutex.Unlock()
	delete(tokenisedCorpora, key)
}

// tokenise returns a corpus as word ids.
func tokenise(ctx context.Context, text *Corpus) (*word2vec.Corpus, error) {
	tokens := tokensOf(text)
	tokens.mutex.Lock()
	defer tokens.mutex.Unlock()
	if tokens.words != nil {
		return tokens.words, nil
	}

	// The ids wait on the store's disk, since the system's temporary folder may be in memory.
	s, err := store.From(ctx)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.Dir(), 0o777); err != nil {
		return nil, s.Explain(err)
	}
	tokens.words, err = word2vec.NewCorpus(func(yield func([]string, error) bool) { text.sentences(ctx, yield) }, s.Dir())
	return tokens.words, err
}

// sentences yields the words of each sentence in order. While it yields those of one
// megabyte of text, all cores cut up the next.
func (c *Corpus) sentences(ctx context.Context, yield func([]string, error) bool) {
	bar := progress.Start(ctx, "tokenising", int64(c.size.Bytes))
	defer bar.Done()
	var waiting []corpus.Document
	var ready [][][]string
	size := 0
	flush := func() bool {
		var workers errgroup.Group
		next := startCutting(&workers, waiting, c.language)
		wanted := yieldAll(ready, yield)
		if err := workers.Wait(); err != nil && wanted {
			yield(nil, err)
			return false
		}
		bar.Add(int64(size))
		ready, waiting, size = next, waiting[:0], 0
		return wanted
	}

	for d, err := range c.documents(ctx) {
		if err != nil {
			yield(nil, err)
			return
		}
		for piece := range pieces(d) {
			if waiting, size = append(waiting, piece), size+len(piece.Text); size >= 1<<20 && !flush() {
				return
			}
		}
	}
	if flush() {
		yieldAll(ready, yield)
	}
}

func yieldAll(parts [][][]string, yield func([]string, error) bool) bool {
	for _, part := range parts {
		for _, words := range part {
			if !yield(words, nil) {
				return false
			}
		}
	}
	return true
}

// pieces cuts a long document at blank lines, which no sentence crosses, so that several cores can share it.
func pieces(d corpus.Document) iter.Seq[corpus.Document] {
	const shortest = 32 << 10
	return func(yield func(corpus.Document) bool) {
		for d.Sentences == nil && len(d.Text) > shortest {
			end := strings.Index(d.Text[shortest:], "\n\n")
			if end < 0 {
				break
			}
			if end += shortest; !yield(corpus.Document{Text: d.Text[:end]}) {
				return
			}
			d.Text = d.Text[end:]
		}
		yield(d)
	}
}

// startCutting returns a part for each core, which holds the words of some of the documents' sentences once the workers are done.
func startCutting(workers *errgroup.Group, documents []corpus.Document, language string) [][][]string {
	parts := make([][][]string, runtime.GOMAXPROCS(0))
	for p := range parts {
		workers.Go(fault.Guard(func() error {
			for _, d := range documents[len(documents)*p/len(parts) : len(documents)*(p+1)/len(parts)] {
				parts[p] = appendSentences(parts[p], d, language)
			}
			return nil
		}))
	}
	return parts
}

// appendSentences adds the words of each of a document's sentences. It keeps the document's own sentences, if its format has them.
func appendSentences(sentences [][]string, d corpus.Document, language string) [][]string {
	if d.Sentences == nil {
		for _, sentence := range corpus.Sentences(d.Text, language) {
			sentences = append(sentences, corpus.Words(sentence.Text))
		}
	}
	for _, sentence := range d.Sentences {
		var words []string
		for _, token := range sentence {
			words = append(words, corpus.Words(token.Text)...)
		}
		sentences = append(sentences, words)
	}
	return sentences
}
