package tabular

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

type kind uint8

const (
	empty kind = iota
	text
	number
	integer
)

// A Cell is a text, a number or an integer. The zero Cell is empty.
// Cells compare with ==, and a NaN equals itself.
type Cell struct {
	kind kind
	text string
	bits uint64 // a number's IEEE 754 bits, or an integer's two's complement
}

// Text returns a cell that every format shows as the text s, whatever it holds.
func Text(s string) Cell { return Cell{kind: text, text: s} }

// Number returns a cell that holds f at full precision.
func Number(f float64) Cell {
	if math.IsNaN(f) {
		f = math.NaN() // processors differ in the NaN that they produce
	}
	return Cell{kind: number, bits: math.Float64bits(f)}
}

// Int returns a cell that holds the integer n.
func Int(n int) Cell { return Cell{kind: integer, bits: uint64(n)} }

// IsEmpty reports whether c is the zero Cell.
func (c Cell) IsEmpty() bool { return c.kind == empty }

// IsText reports whether c was made by [Text].
func (c Cell) IsText() bool { return c.kind == text }

// Float returns the value of a number or an integer, and whether c is one.
func (c Cell) Float() (float64, bool) {
	switch c.kind {
	case number:
		return math.Float64frombits(c.bits), true
	case integer:
		return float64(int64(c.bits)), true
	}
	return 0, false
}

// Int returns the value of an integer, and whether c was made by [Int].
func (c Cell) Int() (int, bool) {
	if c.kind != integer {
		return 0, false
	}
	return int(c.bits), true
}

// String returns the text, or the shortest digits that read back as the same number.
func (c Cell) String() string {
	switch c.kind {
	case integer:
		return strconv.FormatInt(int64(c.bits), 10)
	case number:
		f := math.Float64frombits(c.bits)
		if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
			return strconv.FormatFloat(f, 'e', -1, 64)
		}
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
	return c.text
}

// MarshalText writes the cell's kind before its value, so that nothing is lost.
func (c Cell) MarshalText() ([]byte, error) {
	prefix := [...]string{empty: "", text: "t:", number: "n:", integer: "i:"}[c.kind]
	return []byte(prefix + c.String()), nil
}

// UnmarshalText reads what [Cell.MarshalText] writes.
func (c *Cell) UnmarshalText(data []byte) error {
	prefix, value, found := strings.Cut(string(data), ":")
	switch {
	case len(data) == 0:
		*c = Cell{}
	case found && prefix == "t":
		*c = Text(value)
	case prefix == "n":
		f, err := strconv.ParseFloat(value, 64)
		*c = Number(f)
		return err
	case prefix == "i":
		n, err := strconv.Atoi(value)
		*c = Int(n)
		return err
	default:
		return fmt.Errorf("%q is not a table cell", data)
	}
	return nil
}

// MarshalBinary lets encoding/gob store a cell.
func (c Cell) MarshalBinary() ([]byte, error) { return c.MarshalText() }

// UnmarshalBinary reads what [Cell.MarshalBinary] writes.
func (c *Cell) UnmarshalBinary(data []byte) error { return c.UnmarshalText(data) }

// nonFinite is the JSON form of NaN and the infinities, for which JSON has no number.
type nonFinite struct {
	Number string `json:"number"`
}

// MarshalJSON writes null, a string or a JSON number. A number always has a
// point or an exponent and an integer never; NaN is {"number":"NaN"}.
func (c Cell) MarshalJSON() ([]byte, error) {
	s := c.String()
	switch {
	case c.kind == empty:
		return []byte("null"), nil
	case c.kind == text:
		return json.Marshal(s)
	case !c.finite():
		return json.Marshal(nonFinite{s})
	case c.kind == number && !strings.ContainsAny(s, ".e"):
		s += ".0"
	}
	return []byte(s), nil
}

// UnmarshalJSON reads what [Cell.MarshalJSON] writes.
func (c *Cell) UnmarshalJSON(data []byte) error {
	switch s := string(data); {
	case s == "null":
		*c = Cell{}
		return nil
	case strings.HasPrefix(s, `"`):
		*c = Text("")
		return json.Unmarshal(data, &c.text)
	case strings.HasPrefix(s, "{"):
		var v nonFinite
		if err := json.Unmarshal(data, &v); err != nil {
			return err
		}
		return c.UnmarshalText([]byte("n:" + v.Number))
	case strings.ContainsAny(s, ".eE"):
		return c.UnmarshalText([]byte("n:" + s))
	default:
		return c.UnmarshalText([]byte("i:" + s))
	}
}

// finite reports whether c is an integer, or a number other than NaN and the infinities.
func (c Cell) finite() bool {
	f, ok := c.Float()
	return ok && !math.IsNaN(f) && !math.IsInf(f, 0)
}
