package ipynb

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
	"github.com/termhood/termhood/kernel/internal/render"
	"github.com/termhood/termhood/kernel/internal/widget"
)

// verbs is an engine whose cells are lists of words, each of which puts out one thing.
type verbs struct{}

func (verbs) Execute(ctx context.Context, cell engine.Cell, sink engine.Sink) error {
	for word := range strings.FieldsSeq(cell.Code) {
		verb, text, _ := strings.Cut(word, ":")
		bundle := map[string][]byte{render.Plain: []byte(text), widget.ViewType: []byte("{}")}
		switch verb {
		case "stdout", "stderr":
			sink.Stream(verb, text)
		case "flood":
			for range 66 {
				sink.Stream("stdout", strings.Repeat("x", 1<<20))
			}
		case "fail":
			return errors.New(text)
		case "hang":
			<-ctx.Done()
			return ctx.Err()
		default:
			d := map[string]wire.Display{
				"show": {ID: "d"}, "update": {ID: "d", Kind: wire.DisplayUpdate}, "result": {Kind: wire.DisplayResult},
				"bar": {ID: render.FleetingID()}, "clear": {Kind: wire.DisplayClear}, "clear-later": {Kind: wire.DisplayClear, Wait: true},
			}[verb]
			d.Bundle = bundle
			sink.Display(d)
		}
	}
	return nil
}

func (verbs) Inspect(_ context.Context, code string, _ int) map[string][]byte {
	return map[string][]byte{render.Plain: []byte("about " + code)}
}

// of makes a notebook of code cells with stale outputs. A cell may end in #TAG.
func of(t *testing.T, cells ...string) *Notebook {
	t.Helper()
	for i, cell := range cells {
		code, tag, _ := strings.Cut(cell, "#")
		cells[i] = fmt.Sprintf(`{"cell_type":"code","source":%q,"metadata":{"tags":[%q]},"execution_count":9,"outputs":[{}]}`, code, tag)
	}
	n, err := Parse("n", fmt.Appendf(nil, `{"nbformat":4,"cells":[%s]}`, strings.Join(cells, ",")))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func expectCells(t *testing.T, n *Notebook, want ...string) {
	t.Helper()
	var got []string
	for _, c := range n.Cells {
		got = append(got, fmt.Sprintf("%s %s", c.Count, c.Outputs))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func stream(name, text string) string {
	return fmt.Sprintf(`{"name":%q,"output_type":"stream","text":[%q]}`, name, text)
}

func failure(name, value string) string {
	return fmt.Sprintf(`{"ename":%q,"evalue":%q,"output_type":"error","traceback":["%[1]s: %[2]s"]}`, name, value)
}

func TestRunKeepsWhatAFrontEndWouldShow(t *testing.T) {
	n := of(t, "stderr:w stdout:a bar stdout:b show:old stdout:c", " ", "fail#skip-execution", "update:new stdout:x clear-later result:7 clear-later",
		"stdout:x clear", "fail:meant#raises-exception", "name?")
	if err := n.Run(t.Context(), verbs{}, 0); err != nil {
		t.Fatal(err)
	}
	expectCells(t, n,
		`1 [`+stream("stdout", "ab")+`,`+stream("stderr", "w")+`,{"data":{"text/plain":["new"]},"metadata":{},"output_type":"display_data"},`+stream("stdout", "c")+`]`,
		`null []`, `null []`,
		`2 [{"data":{"text/plain":["7"]},"execution_count":2,"metadata":{},"output_type":"execute_result"}]`,
		`3 []`, `4 [`+failure("error", "meant")+`]`,
		`5 [{"data":{"text/plain":["about name"]},"metadata":{},"output_type":"display_data"}]`)
}

func TestAFailureKeepsWhatRanAndNothingStale(t *testing.T) {
	n := of(t, "", "stdout:a fail:no", "stdout:b")
	if err := n.Run(t.Context(), verbs{}, 0); err == nil || !strings.HasPrefix(err.Error(), "cell 2 (In [1], id ") || fault.IsInput(err) {
		t.Errorf("got %v", err)
	}
	expectCells(t, n, `null []`, `1 [`+stream("stdout", "a")+`,`+failure("error", "no")+`]`, `null []`)
}

func TestATimeoutEndsTheRunEvenIfTheCellMayFail(t *testing.T) {
	n := of(t, "hang#raises-exception", "stdout:b")
	if err := n.Run(t.Context(), verbs{}, time.Millisecond); err == nil {
		t.Error("the run succeeded")
	}
	expectCells(t, n, `1 [`+failure("timeout", "the cell ran for more than 1ms")+`]`, `null []`)
}

func TestEndlessPrintingIsCutOff(t *testing.T) {
	r := newRecorder()
	if err := (verbs{}).Execute(t.Context(), engine.Cell{Code: "flood"}, r); err != nil {
		t.Fatal(err)
	}
	if items := r.items[nil]; len(items) != 2 || len(items[0].text) != 65<<20 || !bytes.Contains(items[1].text, []byte("over 64 MiB")) {
		t.Errorf("kept %d outputs, the first of %d bytes", len(items), len(items[0].text))
	}
}

const older = `{"nbformat":4,"nbformat_minor":2,"metadata":{"title":"<é>","widgets":{}},"cells":[
{"cell_type":"markdown","source":"a\nb","attachments":{"x.png":{}},"id":"kept"},
{"cell_type":"code","source":["a"],"metadata":{"execution":{},"scrolled":true},"id":"kept"},
{"cell_type":"raw","source":["a"],"id":"not valid"}]}`

func TestAnOlderNotebookIsBroughtUpToDate(t *testing.T) {
	n, err := Parse("n", []byte(older))
	if err != nil {
		t.Fatal(err)
	}
	want := `{"cells":[{"attachments":{"x.png":{}},"cell_type":"markdown","id":"kept","metadata":{},"source":["a\n","b"]},` +
		`{"cell_type":"code","execution_count":null,"id":"2735d082","metadata":{"scrolled":true},"outputs":[],"source":["a"]},` +
		`{"cell_type":"raw","id":"1f46d050","metadata":{},"source":["a"]}],` +
		`"metadata":{"kernelspec":{"display_name":"Go (termhood)","language":"go","name":"termhood"},"language_info":{"codemirror_mode":"go",` +
		`"file_extension":".go","mimetype":"text/x-go","name":"go","pygments_lexer":"go"},"title":"<é>"},"nbformat":4,"nbformat_minor":5}`
	if got := string(marshal(n)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhatIsNotAGoNotebookIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"":                               "n:1: not a notebook",
		"{\n\"cells\": [\n<<<<<<< HEAD":  "n:3: not a notebook",
		`{"cells":{}}`:                   "its cells cannot be a JSON object",
		`{}`:                             "no nbformat",
		`{"nbformat":3,"worksheets":[]}`: "too old",
		`{"nbformat":5,"cells":[]}`:      "newer",
		`{"nbformat":4,"cells":[null]}`:  "cell 1 is not",
		`{"nbformat":4,"cells":[],"metadata":{"kernelspec":{"language":"python"}}}`: "python, not Go",
	} {
		if _, err := Parse("n", []byte(content)); !fault.IsInput(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}

// What is written reads back as itself, with an ID of its own on each cell.
func FuzzParse(f *testing.F) {
	f.Add([]byte(older))
	f.Add([]byte(`{"nbformat":4,"cells":[{"cell_type":"code"},{"cell_type":"code"}]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		n, err := Parse("n", content)
		if err != nil {
			return
		}
		again, err := Parse("n", n.Bytes())
		if err != nil || !bytes.Equal(again.Bytes(), n.Bytes()) || !json.Valid(n.Bytes()) {
			t.Fatalf("%s does not read back: %v", n.Bytes(), err)
		}
		seen := map[string]bool{}
		for _, c := range n.Cells {
			if seen[c.ID] || !validID.MatchString(c.ID) {
				t.Errorf("a cell has the ID %q", c.ID)
			}
			seen[c.ID] = true
		}
	})
}
