// Package ipynb reads, runs and writes notebook files, with no Jupyter.
package ipynb

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/kernel/internal/output"
)

// The version of nbformat that is written. Any 4.x is read.
const formatMajor, formatMinor = 4, 5

// A Notebook is an .ipynb file. The fields of this package's types are in the
// order of their keys, as Jupyter writes them.
type Notebook struct {
	Cells    []*Cell  `json:"cells"`
	Metadata Metadata `json:"metadata"`
	Major    int      `json:"nbformat"`
	Minor    int      `json:"nbformat_minor"`
}

// Metadata is kept as it was read, since most of it belongs to other tools.
type Metadata map[string]json.RawMessage

// A Cell is code, Markdown or raw text.
type Cell struct {
	Attachments json.RawMessage `json:"attachments,omitempty"`
	Type        string          `json:"cell_type"`
	// Count is a number or null in a code cell, and absent from any other.
	Count    json.RawMessage `json:"execution_count,omitempty"`
	ID       string          `json:"id"`
	Metadata Metadata        `json:"metadata"`
	Outputs  json.RawMessage `json:"outputs,omitempty"`
	Source   Text            `json:"source"`
}

// Text is stored as a string or as a list of lines.
type Text string

// MarshalJSON writes lines, which compare well under version control.
func (t Text) MarshalJSON() ([]byte, error) {
	return marshal(slices.AppendSeq([]string{}, strings.Lines(string(t)))), nil
}

// UnmarshalJSON reads either form.
func (t *Text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = Text(strings.Join(lines, ""))
	return nil
}

// marshal encodes one of this package's values, and leaves < and > readable.
func marshal(v any) json.RawMessage {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	if err := e.Encode(v); err != nil {
		panic(err) // the only raw parts have been read as JSON
	}
	return bytes.TrimSpace(b.Bytes())
}

// Parse reads the content of the file name as a Go notebook, and removes all
// that an earlier run left in it.
func Parse(name string, content []byte) (*Notebook, error) {
	var n Notebook
	if err := json.Unmarshal(content, &n); err != nil {
		return nil, explain(name, content, err)
	}
	if err := n.check(); err != nil {
		return nil, fault.Inputf("%s: %w", name, err)
	}
	n.Minor = formatMinor
	if n.Metadata == nil {
		n.Metadata = Metadata{}
	}
	delete(n.Metadata, "widgets")
	n.Metadata["kernelspec"] = marshal(kernelspec{output.DisplayName, output.Go.Name, output.KernelName})
	n.Metadata["language_info"] = marshal(output.Go)
	for _, c := range n.Cells {
		c.clear()
	}
	n.nameCells()
	return &n, nil
}

func explain(name string, content []byte, err error) error {
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fault.At(name, 1+bytes.Count(content[:max(e.Offset-1, 0)], []byte("\n")), "not a notebook: %w", err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault.Inputf("%s: not a notebook: %s cannot be a JSON %s", name, strings.TrimSpace("its "+e.Field), e.Value)
	}
	return fault.Inputf("%s: not a notebook: %w", name, err)
}

type kernelspec struct {
	DisplayName string `json:"display_name"`
	Language    string `json:"language"`
	Name        string `json:"name"`
}

func (n *Notebook) check() error {
	var spec kernelspec
	_ = json.Unmarshal(n.Metadata["kernelspec"], &spec) // a notebook need not name its kernel
	switch {
	case n.Major == 0:
		return errors.New("not a notebook: it has no nbformat")
	case n.Major < formatMajor:
		return fmt.Errorf("nbformat %d is too old; save it again with Jupyter", n.Major)
	case n.Major > formatMajor:
		return fmt.Errorf("nbformat %d is newer than this termhood, which reads %d", n.Major, formatMajor)
	case n.Cells == nil:
		return errors.New("not a notebook: it has no list of cells")
	case spec.Language != "" && !strings.EqualFold(spec.Language, output.Go.Name):
		return fmt.Errorf("its language is %s, not Go", spec.Language)
	}
	for i, c := range n.Cells {
		if c == nil || !slices.Contains([]string{"code", "markdown", "raw"}, c.Type) {
			return fmt.Errorf("cell %d is not of type code, markdown or raw", i+1)
		}
	}
	return nil
}

func (c *Cell) clear() {
	if c.Metadata == nil {
		c.Metadata = Metadata{}
	}
	delete(c.Metadata, "execution") // timings
	c.Count, c.Outputs = nil, nil
	if c.Type == "code" {
		c.Attachments, c.Count, c.Outputs = nil, json.RawMessage("null"), json.RawMessage("[]")
	}
}

func (c *Cell) tagged(tag string) bool {
	var tags []string
	_ = json.Unmarshal(c.Metadata["tags"], &tags) // most cells have none
	return slices.Contains(tags, tag)
}

var validID = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// nameCells keeps each ID that is valid and the first of its name, and derives
// the others from the cells' text, so that every run gives the same ones.
func (n *Notebook) nameCells() {
	taken := map[string]bool{}
	var nameless []*Cell
	for _, c := range n.Cells {
		if !validID.MatchString(c.ID) || taken[c.ID] {
			nameless = append(nameless, c)
		}
		taken[c.ID] = true
	}
	tries := map[Text]int{}
	for _, c := range nameless {
		for taken[c.ID] {
			tries[c.Source]++
			c.ID = fmt.Sprintf("%.4x", sha256.Sum256(fmt.Appendf(nil, "%d %s", tries[c.Source], c.Source)))
		}
		taken[c.ID] = true
	}
}

// Bytes returns the notebook's file, in Jupyter's own layout.
func (n *Notebook) Bytes() []byte {
	var file bytes.Buffer
	_ = json.Indent(&file, marshal(n), "", " ") // marshal gives valid JSON
	return append(file.Bytes(), '\n')
}
