package render

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Limits on the text of one value.
const (
	maxText     = 10_000 // bytes
	maxElements = 100    // of one slice, array or map
	maxDepth    = 10
)

const ellipsis = "…"

// Text writes v much as fmt's %+v does, but follows pointers, quotes the
// strings inside other values, and shortens what is huge or cyclic.
func Text(v any) string {
	value := reflect.ValueOf(v)
	if value.IsValid() && value.Kind() == reflect.Struct {
		if p := reflect.ValueOf(withAllMethods(value)); describesItself(p) {
			value = p
		}
	}
	if text := format(value, maxText); text != "" {
		return text
	}
	return `""`
}

// format writes v in about limit bytes.
func format(v reflect.Value, limit int) string {
	p := printer{limit: limit}
	p.value(v, 0)
	return p.String()
}

func describesItself(v reflect.Value) bool {
	if !v.CanInterface() {
		return false
	}
	t := v.Type()
	return t.Implements(reflect.TypeFor[fmt.Stringer]()) || t.Implements(reflect.TypeFor[error]()) ||
		t.Implements(reflect.TypeFor[fmt.Formatter]())
}

type printer struct {
	strings.Builder
	limit int
	// path holds the pointers that lead to the value being written.
	path []reflect.Value
}

func (p *printer) full() bool { return p.Len() >= p.limit }

func (p *printer) value(v reflect.Value, depth int) {
	switch {
	case isNil(v):
		p.WriteString("nil")
	case describesItself(v):
		p.text(fmt.Sprint(v), false)
	case depth > maxDepth:
		p.WriteString(ellipsis)
	default:
		p.byKind(v, depth)
	}
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan:
		return v.IsNil()
	default:
		return !v.IsValid()
	}
}

func (p *printer) byKind(v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.String:
		p.text(v.String(), depth > 0)
	case reflect.Interface:
		p.value(v.Elem(), depth)
	case reflect.Pointer:
		p.pointer(v, depth)
	case reflect.Slice, reflect.Array:
		p.list("[", "]", v.Len(), func(i int) { p.value(v.Index(i), depth+1) })
	case reflect.Struct:
		p.list("{", "}", v.NumField(), func(i int) {
			p.WriteString(v.Type().Field(i).Name + ":")
			p.value(v.Field(i), depth+1)
		})
	case reflect.Map:
		entries := firstEntries(v)
		p.list("map[", "]", v.Len(), func(i int) {
			p.value(entries[i].key, depth+1)
			p.WriteString(":")
			p.value(entries[i].value, depth+1)
		})
	case reflect.Func, reflect.Chan: // an address would tell nothing, and differ between runs
		p.WriteString(v.Type().String())
	default:
		fmt.Fprint(p, v)
	}
}

func (p *printer) text(s string, quoted bool) {
	n := min(len(s), max(p.limit-p.Len(), maxCell))
	for n > 0 && n < len(s) && !utf8.RuneStart(s[n]) {
		n--
	}
	if quoted {
		p.WriteString(strconv.Quote(s[:n]))
	} else {
		p.WriteString(s[:n])
	}
	if n < len(s) {
		fmt.Fprintf(p, "%s (%d more bytes)", ellipsis, len(s)-n)
	}
}

func (p *printer) pointer(v reflect.Value, depth int) {
	p.WriteString("&")
	if slices.ContainsFunc(p.path, v.Equal) {
		p.WriteString("(cycle)")
		return
	}
	p.path = append(p.path, v)
	p.value(v.Elem(), depth+1)
	p.path = p.path[:len(p.path)-1]
}

// list writes as many of n elements as the limits allow, and counts the rest.
func (p *printer) list(opening, closing string, n int, element func(i int)) {
	p.WriteString(opening)
	for i := range n {
		if i > 0 {
			p.WriteString(" ")
		}
		if i == maxElements || p.full() {
			fmt.Fprintf(p, "%s (%d more)", ellipsis, n-i)
			break
		}
		element(i)
	}
	p.WriteString(closing)
}

type entry struct{ key, value reflect.Value }

// firstEntries returns the maxElements entries of a map that have the least
// keys, in order, without sorting or copying the rest.
func firstEntries(m reflect.Value) []entry {
	var first []entry
	for it := m.MapRange(); it.Next(); {
		key := it.Key()
		if len(first) == maxElements && compareKeys(first[maxElements-1], key) <= 0 {
			continue
		}
		i, _ := slices.BinarySearchFunc(first, key, compareKeys)
		first = slices.Insert(first, i, entry{key, it.Value()})
		first = first[:min(len(first), maxElements)]
	}
	return first
}

func compareKeys(e entry, b reflect.Value) int {
	switch a := e.key; {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	default:
		return cmp.Compare(format(a, maxCell), format(b, maxCell))
	}
}
