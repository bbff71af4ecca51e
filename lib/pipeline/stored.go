package pipeline

import (
	"bytes"
	"context"
	"encoding"
	"encoding/gob"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"

	_ "github.com/termhood/termhood/internal" // supplies its source to codehash
	"github.com/termhood/termhood/internal/codehash"
	"github.com/termhood/termhood/internal/store"
	"github.com/termhood/termhood/internal/usercode"
	_ "github.com/termhood/termhood/lib" // supplies its source to codehash
)

// recipe identifies the result of calling a function of this package. It hashes
// the code that the function reaches, its resolved options and its inputs' ids.
func recipe[Options any](function string, opts Options, inputs ...store.Recipe) store.Recipe {
	var settings strings.Builder
	spell(&settings, reflect.ValueOf(&opts).Elem())
	parts := []string{function, codehash.Own.Function("lib/pipeline", function), settings.String()}
	parts = append(parts, usercode.KeyParts(reflect.ValueOf(opts))...)
	for _, input := range inputs {
		parts = append(parts, input.String())
	}
	return madeFrom(store.NewRecipe(parts...), inputs...)
}

// digestID identifies an input by the digests of its content.
func digestID(digests ...string) store.Recipe { return store.NewRecipe(digests...) }

// spell writes all that v holds, through pointers. A function has no spelling:
// [usercode.KeyParts] keeps what depends on one out of the store.
func spell(w io.Writer, v reflect.Value) {
	switch v.Kind() {
	case reflect.Func:
	case reflect.Pointer, reflect.Interface:
		if fmt.Fprint(w, "&"); !v.IsNil() {
			spell(w, v.Elem())
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			fmt.Fprintf(w, "%s{", field.Name)
			spell(w, value)
			fmt.Fprint(w, "}")
		}
	case reflect.Slice, reflect.Array:
		fmt.Fprintf(w, "[%d]", v.Len())
		for i := range v.Len() {
			spell(w, v.Index(i))
		}
	default:
		fmt.Fprintf(w, "%#v;", v)
	}
}

// stored returns the result that the store holds for id, or else computes and
// keeps it. Calls for one id wait for each other, so it is computed once.
// T must be a selfEncoding, or survive encoding/gob.
func stored[T any](ctx context.Context, id store.Recipe, compute func() (T, error)) (T, error) {
	var none T
	s, err := store.From(ctx)
	if err != nil {
		return none, err
	}
	release, err := claim(ctx, id)
	if err != nil {
		return none, err
	}
	defer release()
	if entry, ok := s.Get(id); ok {
		// An entry that cannot be decoded is a miss, like a damaged one.
		if result, err := decodeEntry[T](entry); err == nil {
			return result, nil
		}
	}
	result, err := compute()
	if err != nil {
		return none, err
	}
	entry, err := encodeEntry(result)
	if err != nil {
		return none, fmt.Errorf("storing a %T: %w", result, err)
	}
	return result, s.Put(id, entry)
}

// A selfEncoding is a pointer to a value that has a binary form of its own.
// It is spared the copies that gob would make.
type selfEncoding interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func encodeEntry[T any](result T) ([]byte, error) {
	if own, ok := any(result).(selfEncoding); ok {
		return own.MarshalBinary()
	}
	var entry bytes.Buffer
	err := gob.NewEncoder(&entry).Encode(&result)
	return entry.Bytes(), err
}

func decodeEntry[T any](entry []byte) (result T, err error) {
	if _, ok := any(result).(selfEncoding); ok {
		result = reflect.New(reflect.TypeFor[T]().Elem()).Interface().(T)
		return result, any(result).(selfEncoding).UnmarshalBinary(entry)
	}
	err = gob.NewDecoder(bytes.NewReader(entry)).Decode(&result)
	return result, err
}

// underWay maps the id of each result being computed to a channel that is closed afterwards.
var underWay sync.Map

func claim(ctx context.Context, id store.Recipe) (release func(), err error) {
	mine := make(chan struct{})
	for ctx.Err() == nil {
		theirs, taken := underWay.LoadOrStore(id, mine)
		if !taken {
			return func() { underWay.Delete(id); close(mine) }, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}
