package tabular

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"strings"
)

// FromRecords returns a table with a row for each record, and a column for each
// exported field of their struct. The field MentionID makes the column mention_id,
// unless it has a tag such as `column:"id"`. Embedded structs are read through.
//
// A bool becomes 1 or 0, a nil pointer an empty cell, and whatever is neither a
// number nor a [Cell] the text that fmt prints. It panics if Record is no struct.
func FromRecords[Record any](records ...Record) *Table {
	t := new(Table)
	var fields [][]int
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Record]()) {
		if field.IsExported() && !field.Anonymous {
			t.Columns = append(t.Columns, cmp.Or(field.Tag.Get("column"), columnName(field.Name)))
			fields = append(fields, field.Index)
		}
	}
	all := reflect.ValueOf(records)
	for i := range records {
		row := make([]Cell, len(fields))
		for j, index := range fields {
			// The fields behind an embedded pointer that is nil stay empty.
			if value, err := all.Index(i).FieldByIndexErr(index); err == nil {
				row[j] = cellOf(value)
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// wordBreak matches the letters on both sides of a place where a word of a Go name
// ends: the "nI" of MentionID, or the "PLo" of APLow.
var wordBreak = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)

func columnName(field string) string {
	return strings.ToLower(wordBreak.ReplaceAllString(field, "${1}${3}_${2}${4}"))
}

func cellOf(v reflect.Value) Cell {
	switch {
	case v.Kind() == reflect.String:
		return Text(v.String())
	case v.CanInt():
		return Int(int(v.Int()))
	case v.CanUint():
		return Int(int(v.Uint()))
	case v.CanFloat():
		return Number(v.Float())
	case v.Kind() == reflect.Bool && v.Bool():
		return Int(1)
	case v.Kind() == reflect.Bool:
		return Int(0)
	case v.Kind() == reflect.Pointer && v.IsNil():
		return Cell{}
	case v.Kind() == reflect.Pointer:
		return cellOf(v.Elem())
	}
	if cell, ok := reflect.TypeAssert[Cell](v); ok {
		return cell
	}
	return Text(fmt.Sprint(v))
}
