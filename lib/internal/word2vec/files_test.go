package word2vec

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/testenv"
)

func list(v *Vectors) string {
	var b strings.Builder
	for i := range v.Len() {
		row, _ := v.Lookup(v.Word(i))
		fmt.Fprintf(&b, "%s%v", v.Word(i), row)
	}
	return b.String()
}

func raw(values ...float32) string { return string(appendValues(nil, values)) }

func utf16(s string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return encoded
}

const two = "a[0.5 0.25]b[-1 2]"

var readable = []struct{ what, name, content, want string }{
	{"text", "v.txt", "2 2\na 0.5 0.25\nb -1 2\n", two},
	{"a no-break space is a word", "v.txt", "1 2\n\u00a0 0.5 0.25\n", "\u00a0[0.5 0.25]"},
	{"GloVe", "v.txt", "a 0.5 0.25\nb -1 2\n", two},
	{"GloVe's words with spaces", "v.txt", "a 1 2\n. . . 3 4\n", "a[1 2]. . .[3 4]"},
	{"a number as the first word", "v.txt", "7 1 2\n", "7[1 2]"},
	{"spaces before line ends", "v.vec", "2 2 \na 0.5 0.25 \nb -1 2 \n", two},
	{"Windows", "v.txt", "\ufeff2 2\r\n\r\na\t5e-1\t.25\r\nb  -1.0 +2", two},
	{"UTF-16", "v.txt", utf16("2 2\na 0.5 0.25\nb -1 2\n"), two},
	{"decomposed accents", "v.txt", "e\u0301 1 2\n", "é[1 2]"},
	{"text named as binary", "v.bin", "2 2\na 0.5 0.25\nb -1 2\n", two},
	{"the original binary", "v.bin", "2 2\na " + raw(0.5, 0.25) + "\nb " + raw(-1, 2) + "\n", two},
	{"gensim's binary", "v.bin", "2 2\na " + raw(0.5, 0.25) + "b " + raw(-1, 2), two},
	{"binary whose bytes look like cells", "v.bin", "1 2\na \x00\x00\x80?\x00\x00 9\n", "a[1 0.00015258789]"},
	{"binary named as text", "v.txt", "2 2\na " + raw(0.5, 0.25) + "b " + raw(-1, 2), two},
}

func TestRead(t *testing.T) {
	for _, c := range readable {
		v, err := Read(t.Context(), c.name, strings.NewReader(c.content), "")
		if err != nil {
			t.Errorf("%s: %v", c.what, err)
		} else if got := list(v); got != c.want {
			t.Errorf("%s: got %q, want %q", c.what, got, c.want)
		}
	}
}

var refused = []struct{ name, content, want string }{
	{"v.txt", "1000000000000 2\na 1 2\n", "v.txt:2: the file is cut short: it ends after 1 of the 1000000000000 words"},
	{"v.bin", "1000000000000 2\na " + raw(1, 2), "v.bin: at byte 26: the file is cut short"},
	{"v.bin", "1 1000000000000\na " + raw(1, 2), "v.bin:1: vectors have from 1 to 4096 dimensions"},
	{"v.txt", "1 0\na\n", "v.txt:1: vectors have from 1 to 4096 dimensions"},
	{"v.bin", "1 -1\n", "v.bin:1: vectors have from 1 to 4096 dimensions"},
	{"v.txt", "2 2\na 1 2\nb 1", `v.txt:3: "b" has 1 values, not 2`},
	{"v.txt", "a 1 2\nb 1 2 3\n", `v.txt:2: "b" has 3 values, not 2`},
	{"v.bin", "2 2\na " + raw(1, 2) + "b " + raw(1), "v.bin: at byte 14: the file is cut short"},
	{"v.bin", "2 1\na " + raw(1, 2) + "b " + raw(1, 2), "v.bin: at byte 10: no word starts here"},
	{"v.bin", "1 1\na " + raw(1) + "\nb", "v.bin: at byte 10: stray bytes"},
	{"v.txt", "1 2\na 1 NaN\n", `v.txt:2: value 2 of "a" is NaN`},
	{"v.bin", "1 2\na " + raw(float32(math.Inf(1)), 2), `v.bin: at byte 4: value 1 of "a" is +Inf`},
	{"v.txt", "1 2\na 1e99 1\n", `v.txt:2: "1e99" is too large`},
	{"v.txt", "1 2\na 1 2\nb 1 2\n", "v.txt:3: the header promises 1 words, and more follow"},
	{"v.txt", "1 2\na 0,5 0,25\n", `v.txt:2: "0,5" is not a number: values take a decimal point`},
	{"v.csv", "a;0.5;0.25\n", "v.csv:1: expected a header"},
	{"v.txt", "1 2\ncaf\xe9 1 2\n", "v.txt:2: these bytes are not UTF-8"},
	{"v.model", "\x80\x04\x95", "export its vectors"},
	{"v.txt", "", "v.txt: holds no vectors"},
}

func TestReadRefuses(t *testing.T) {
	for _, c := range refused {
		_, err := Read(t.Context(), c.name, strings.NewReader(c.content), "")
		if !fault.IsInput(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want an input error with %q", c.content, err, c.want)
		}
	}
}

func TestReadKeepsTheFirstOfTwoVectors(t *testing.T) {
	ctx, warnings := testenv.Warnings(t)
	v, err := Read(ctx, "v.txt", strings.NewReader("3 2\na 0.5 0.25\na 9 9\nb -1 2\n"), "")
	if err != nil {
		t.Fatal(err)
	}
	if list(v) != two || !strings.Contains(warnings(), `"a" has more than one vector`) {
		t.Errorf("got %s with warnings %q", list(v), warnings())
	}
}

func TestAWordInLowerCaseFindsItsFormWithCapitals(t *testing.T) {
	v, err := New([]string{"Milk", "milk", "Gouda", "GOUDA"}, 1, []float32{1, 2, 3, 4})
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]float32{"milk": 2, "Milk": 1, "gouda": 3, "GOUDA": 4} {
		if got, ok := v.Lookup(word); !ok || got[0] != want {
			t.Errorf("%s has the vector %v, want %v", word, got, want)
		}
	}
}

func TestWriteRefusesAWordWithASpace(t *testing.T) {
	v, err := New([]string{"soil", "raw milk"}, 1, []float32{1, 2})
	if err != nil {
		t.Fatal(err)
	}
	for _, write := range []func(context.Context, io.Writer) error{v.WriteText, v.WriteBinary} {
		var out bytes.Buffer
		if err := write(t.Context(), &out); !fault.IsInput(err) || !strings.Contains(err.Error(), `"raw milk"`) || out.Len() > 0 {
			t.Errorf("got %v after %d bytes", err, out.Len())
		}
	}
}

func TestFilesRoundTrip(t *testing.T) {
	vocabularies := rapid.SliceOfNDistinct(rapid.StringMatching(`[a-c0-9éκ\x{a0}.-]{1,4}`), 1, 5, rapid.ID)
	for seed := range 300 {
		words, dim := vocabularies.Example(seed), 1+seed%5
		v, err := New(words, dim, rapid.SliceOfN(rapid.Float32(), len(words)*dim, len(words)*dim).Example(seed))
		if err != nil {
			t.Fatal(err)
		}
		for name, write := range map[string]func(context.Context, io.Writer) error{"v.txt": v.WriteText, "v.bin": v.WriteBinary} {
			var out bytes.Buffer
			if err := write(t.Context(), &out); err != nil {
				t.Fatal(err)
			}
			if back, err := Read(t.Context(), name, &out, ""); err != nil || list(back) != list(v) {
				t.Fatalf("%s: %s came back as %v, %v", name, list(v), back, err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readable {
		f.Add(c.name, c.content)
	}
	for _, c := range refused {
		f.Add(c.name, c.content)
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		v, err := Read(t.Context(), name, strings.NewReader(content), "")
		if err != nil {
			if !fault.IsInput(err) {
				t.Fatalf("not an input error: %v", err)
			}
			return
		}
		if _, err := New(v.words, v.dim, v.data); err != nil {
			t.Fatalf("read vectors that are not valid: %v", err)
		}
	})
}

func FuzzUnmarshal(f *testing.F) {
	words := vocabulary{[]string{"a", "b"}, []uint64{2, 1}}
	f.Add(encode(words, 1, []float32{1, 2}))
	f.Fuzz(func(t *testing.T, data []byte) {
		var v Vectors
		if v.UnmarshalBinary(data) == nil && len(v.data) != v.Len()*v.Dim() {
			t.Fatalf("%d values for %d words of %d dimensions", len(v.data), v.Len(), v.Dim())
		}
	})
}
