package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/lib/corpus"
	"github.com/termhood/termhood/lib/internal/extract"
	"github.com/termhood/termhood/lib/tabular"
)

// Chunks are the noun phrases that the extractor finds in a short text.
type Chunks struct{ set *extract.Set }

// FindChunks tags a sentence or a few, and marks their chunks.
func FindChunks(ctx context.Context, sentence string, opts ExtractOptions) (*Chunks, error) {
	opts, err := option.Resolve(opts)
	if err != nil {
		return nil, err
	}
	document := func(yield func(corpus.Document, error) bool) { yield(corpus.Document{Text: sentence}, nil) }
	text, err := extract.Read(ctx, document, cmp.Or(opts.Language, "en"), nil)
	if err != nil {
		return nil, err
	}
	set, err := extract.Extract(ctx, text, opts.candidates())
	if err != nil {
		return nil, err
	}
	return &Chunks{set}, nil
}

// Table lists the tokens under the columns token, tag and chunk, which counts
// from 1 and is empty outside a chunk. Its title has the chunks in brackets.
func (c *Chunks) Table() *tabular.Table {
	text := c.set.Text
	t := tabular.New("token", "tag", "chunk")
	var words []string
	for _, token := range text.Tokens {
		words = append(words, text.Forms[token.Form])
		t.Add(tabular.Text(text.Forms[token.Form]), tabular.Text(text.Tags[token.Tag]), tabular.Cell{})
	}
	chunks := slices.DeleteFunc(slices.Clone(c.set.Occurrences), func(o extract.Occurrence) bool { return o.Role != extract.Root })
	for i, chunk := range chunks {
		words[chunk.From] = "[" + words[chunk.From]
		words[chunk.To-1] += "]"
		for _, row := range t.Rows[chunk.From:chunk.To] {
			row[2] = tabular.Int(i + 1)
		}
	}
	t.Title = strings.Join(words, " ")
	return t
}

// MIMEBundle shows the chunks in a notebook.
func (c *Chunks) MIMEBundle() (map[string][]byte, error) { return c.Table().MIMEBundle() }

// A TermTree is a term parsed into its head and its modifier.
type TermTree struct {
	Term string
	// Link is what joins the two, such as "of the"; often nothing.
	Link string
	// Head and Modifier are nil for a single word, and for a span.
	Head, Modifier *TermTree
}

// Tree returns the parse of a candidate.
func (c *Candidates) Tree(term string) (*TermTree, error) {
	i, err := c.find(term)
	if err != nil {
		return nil, err
	}
	return c.tree(int32(i)), nil
}

func (c *Candidates) tree(i int32) *TermTree {
	one := c.set.Candidates[i]
	t := &TermTree{Term: one.Term}
	if one.Head == extract.None || one.Modifier == extract.None {
		return t
	}
	t.Head, t.Modifier = c.tree(one.Head), c.tree(one.Modifier)
	if rest, ok := strings.CutPrefix(t.Term, t.Head.Term); ok {
		if link, ok := strings.CutSuffix(rest, t.Modifier.Term); ok {
			t.Link = strings.TrimSpace(link)
		}
	}
	return t
}

// walk visits the tree from the top, each node's parts in the order of the
// words. A node's branch is the lines that lead to it in a drawing.
func (t *TermTree) walk(role extract.Role, branch, indent string, visit func(t *TermTree, role extract.Role, branch string)) {
	visit(t, role, branch)
	if t.Head == nil || t.Modifier == nil {
		return
	}
	parts, roles := [2]*TermTree{t.Modifier, t.Head}, [2]extract.Role{extract.Modifier, extract.Head}
	if strings.HasPrefix(t.Term, t.Head.Term) && strings.HasSuffix(t.Term, t.Modifier.Term) {
		slices.Reverse(parts[:])
		slices.Reverse(roles[:])
	}
	parts[0].walk(roles[0], indent+"├─ ", indent+"│  ", visit)
	parts[1].walk(roles[1], indent+"└─ ", indent+"   ", visit)
}

// Table lists the nodes from the top, under the columns term, role and link.
func (t *TermTree) Table() *tabular.Table {
	table := tabular.New("term", "role", "link")
	t.walk(extract.Root, "", "", func(node *TermTree, role extract.Role, _ string) {
		table.Add(tabular.Text(node.Term), tabular.Text(role.String()), tabular.Text(node.Link))
	})
	return table
}

// String draws the tree.
func (t *TermTree) String() string {
	var lines []string
	t.walk(extract.Root, "", "", func(node *TermTree, role extract.Role, branch string) {
		if role == extract.Root {
			lines = append(lines, node.Term)
		} else {
			lines = append(lines, fmt.Sprintf("%s%s (%s)", branch, node.Term, role))
		}
	})
	return strings.Join(lines, "\n")
}

// MIMEBundle shows the tree in a notebook.
func (t *TermTree) MIMEBundle() (map[string][]byte, error) {
	return map[string][]byte{"text/plain": []byte(t.String())}, nil
}
