package link

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/option"
	"github.com/termhood/termhood/lib/internal/word2vec"
	"github.com/termhood/termhood/lib/ontology"
)

// A model file is a line with fileKind and fileVersion, a line of JSON, the word
// vectors as little-endian float32, and a CRC-32 of all that. It holds what the
// model was made from and the weights that were slow to learn; reading it does
// the rest of the training again. So a change to a method's arithmetic or
// features needs a new version. Version 1 lacks the finder, the scopes and the obsolete concepts.
const (
	fileKind    = "termhood normalizer "
	fileVersion = 2
)

type savedModel struct {
	Options  map[string][]string `json:"options"`
	Root     string              `json:"root"`
	Concepts []savedConcept      `json:"concepts"`
	Examples []example           `json:"examples"`
	Weights  []float64           `json:"weights"`
	Words    []string            `json:"words"`
	Dim      int                 `json:"dim"`
	// Finder is what package annotate learned of where mentions are, if the training mentions had texts.
	Finder json.RawMessage `json:"finder,omitempty"`
}

type savedConcept struct {
	ID       string   `json:"id"`
	Label    string   `json:"label"`
	Synonyms []string `json:"synonyms,omitempty"`
	Parents  []string `json:"parents,omitempty"`
	AltIDs   []string `json:"alt_ids,omitempty"`
	// Scopes are those of the synonyms. A file that has none has only exact synonyms.
	Scopes     []ontology.Scope `json:"scopes,omitempty"`
	IRI        string           `json:"iri,omitempty"`
	Obsolete   bool             `json:"obsolete,omitempty"`
	ReplacedBy []string         `json:"replaced_by,omitempty"`
}

func saveConcept(c ontology.Concept) savedConcept {
	saved := savedConcept{ID: c.ID, Label: c.Label, Parents: c.Parents, AltIDs: c.AltIDs, IRI: c.IRI, Obsolete: c.Obsolete, ReplacedBy: c.ReplacedBy}
	for _, s := range c.Synonyms {
		saved.Synonyms, saved.Scopes = append(saved.Synonyms, s.Text), append(saved.Scopes, s.Scope)
	}
	return saved
}

func (saved savedConcept) concept() ontology.Concept {
	c := ontology.Concept{ID: saved.ID, Label: saved.Label, Parents: saved.Parents, AltIDs: saved.AltIDs, IRI: saved.IRI, Obsolete: saved.Obsolete, ReplacedBy: saved.ReplacedBy}
	for i, text := range saved.Synonyms {
		c.Synonyms = append(c.Synonyms, ontology.Name{Text: text})
		if i < len(saved.Scopes) {
			c.Synonyms[i].Scope = saved.Scopes[i]
		}
	}
	return c
}

// Write saves the model with its ontology, training mentions and word vectors,
// so that [Read] needs nothing else. Equal models give equal bytes.
func (m *Model) Write(w io.Writer, finder json.RawMessage) error {
	if m.opts.Method.IsOwn() || m.opts.Encoder.IsOwn() {
		return fault.Inputf("a normalizer that runs your own function cannot be saved: keep its Go file, and train it again")
	}
	saved := savedModel{Options: map[string][]string{}, Root: m.Root(), Examples: m.examples, Weights: m.weights, Finder: finder}
	for _, f := range option.Fields(reflect.TypeFor[Options]()) {
		saved.Options[f.Key] = f.Get(reflect.ValueOf(m.opts))
	}
	for c := range m.ontology.Len() {
		saved.Concepts = append(saved.Concepts, saveConcept(m.ontology.Concept(c)))
	}
	for _, c := range m.ontology.Obsolete() {
		saved.Concepts = append(saved.Concepts, saveConcept(c))
	}
	var values []float32
	for i := 0; m.vectors != nil && i < m.vectors.Len(); i++ {
		saved.Dim, saved.Words, values = m.vectors.Dim(), append(saved.Words, m.vectors.Word(i)), append(values, m.vectors.Row(i)...)
	}
	sum := crc32.NewIEEE()
	summed := io.MultiWriter(w, sum)
	_, err := fmt.Fprintf(summed, "%s%d\n", fileKind, fileVersion)
	return errors.Join(err,
		json.NewEncoder(summed).Encode(saved),
		binary.Write(summed, binary.LittleEndian, values),
		binary.Write(w, binary.LittleEndian, sum.Sum32()))
}

// Read makes a model of the bytes that [Model.Write] wrote.
func Read(ctx context.Context, data []byte) (*Model, error) {
	saved, values, err := split(data)
	if err != nil {
		return nil, err
	}
	t, opts, err := saved.restore(values)
	if err != nil {
		return nil, fault.Inputf("the model is damaged: %w", err)
	}
	m, err := newModel(t, opts)
	if err != nil {
		return nil, err
	}
	for _, e := range saved.Examples {
		if e.Group < 1 || len(e.Concepts) == 0 || slices.ContainsFunc(e.Concepts, func(c int) bool { return !m.allows(c) }) {
			return nil, fault.Inputf("the model is damaged: the training mention %q has no group or no valid concept", e.Text)
		}
	}
	m.examples, m.Finder = saved.Examples, saved.Finder
	if m.ranker, err = methods.Get(string(m.opts.Method)).fit(ctx, m, t, nil); err != nil {
		return nil, err
	}
	return m, nil
}

// split checks a model file's frame and returns its JSON and the bytes of its vectors.
func split(data []byte) (*savedModel, []byte, error) {
	header, _, _ := bytes.Cut(data, []byte("\n"))
	number, ok := bytes.CutPrefix(header, []byte(fileKind))
	version, err := strconv.Atoi(string(bytes.TrimSpace(number)))
	end := len(data) - crc32.Size
	switch {
	case !ok || err != nil || version < 1:
		return nil, nil, fault.Inputf(`this is not a model that "termhood normalize --save" wrote`)
	case version > fileVersion:
		return nil, nil, fault.Inputf("a newer termhood wrote this model: its version is %d, and this one reads %d", version, fileVersion)
	case end <= len(header) || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, nil, fault.Inputf("the model is damaged or cut short: its checksum does not match")
	}
	text, values, _ := bytes.Cut(data[len(header)+1:end], []byte("\n"))
	var saved savedModel
	if err := json.Unmarshal(text, &saved); err != nil {
		return nil, nil, fault.Inputf("the model is damaged: %w", err)
	}
	return &saved, values, nil
}

func (saved *savedModel) restore(values []byte) (t Training, opts Options, err error) {
	const maxDim, maxWeight = 4096, 1e6
	if saved.Dim > maxDim || slices.ContainsFunc(saved.Weights, func(w float64) bool { return math.Abs(w) > maxWeight }) {
		return t, opts, errors.New("its dimension or a weight is out of range")
	}
	for _, f := range option.Fields(reflect.TypeFor[Options]()) {
		// An option that the file lacks has its default.
		if texts, ok := saved.Options[f.Key]; ok {
			if err := f.Set(reflect.ValueOf(&opts).Elem(), texts); err != nil {
				return t, opts, err
			}
		}
	}
	option.DropUnused(reflect.ValueOf(&opts).Elem())
	concepts := make([]ontology.Concept, len(saved.Concepts))
	for i, c := range saved.Concepts {
		concepts[i] = c.concept()
	}
	t = Training{Root: saved.Root, Weights: saved.Weights}
	if t.Ontology, err = ontology.New(concepts); err != nil || len(saved.Words) == 0 {
		return t, opts, err
	}
	data := make([]float32, len(values)/4)
	if _, err := binary.Decode(values, binary.LittleEndian, data); err != nil {
		return t, opts, err
	}
	t.Vectors, err = word2vec.New(saved.Words, saved.Dim, data)
	return t, opts, err
}
