package worker

import (
	"crypto/sha256"
	"fmt"
	"io"
	"reflect"
)

// digest returns a text that is the same only for equal values of one type. It is empty for a value that
// is large, or that holds a pointer or a map: a goroutine may be changing those while they are read.
func digest(v reflect.Value) string {
	hash, budget := sha256.New(), 10_000
	if !v.IsValid() || !spell(hash, v, &budget) {
		return ""
	}
	return fmt.Sprintf("%s %x", v.Type(), hash.Sum(nil))
}

// spell writes the numbers and texts in a value, and reports whether that was all, within a budget.
func spell(w io.Writer, v reflect.Value, budget *int) bool {
	if *budget--; *budget < 0 {
		return false
	}
	complete := true
	switch kind := v.Kind(); {
	case kind == reflect.String:
		fmt.Fprintf(w, "%d:%s", v.Len(), v.String())
	case kind == reflect.Bool:
		fmt.Fprintln(w, v.Bool())
	case v.CanInt():
		fmt.Fprintln(w, v.Int())
	case v.CanUint():
		fmt.Fprintln(w, v.Uint())
	case v.CanFloat():
		fmt.Fprintln(w, v.Float())
	case kind == reflect.Slice || kind == reflect.Array:
		fmt.Fprintln(w, v.Len())
		for i := 0; i < v.Len() && complete; i++ {
			complete = spell(w, v.Index(i), budget)
		}
	case kind == reflect.Struct:
		for i := 0; i < v.NumField() && complete; i++ {
			complete = spell(w, v.Field(i), budget)
		}
	default:
		return false
	}
	return complete
}
