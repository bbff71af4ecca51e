package tabular

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/termhood/termhood/internal/option"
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
			t.Columns = append(t.Columns, cmp.Or(field.Tag.Get("column"), option.KeyOf(field.Name)))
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
