package extract

import (
	"fmt"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
)

// Package quick fills every field, so a field that the coder does not list fails this test.
func TestASetSurvivesItsEncoding(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	for range 30 {
		value, _ := quick.Value(reflect.TypeFor[Set](), random)
		want := value.Interface().(Set)
		if want.Text == nil {
			continue
		}
		data, _ := want.MarshalBinary()
		var got Set
		if err := got.UnmarshalBinary(data); err != nil {
			t.Fatal(err)
		}
		if got, want := spelled(got), spelled(want); got != want {
			t.Fatalf("got %s\nwant %s", got, want)
		}
		if err := got.UnmarshalBinary(data[:random.Intn(len(data))]); err == nil {
			t.Error("a part of the data was taken for the whole")
		}
	}
}

// spelled writes a set out, with a nil list as an empty one.
func spelled(s Set) string {
	text := *s.Text
	s.Text = nil
	return fmt.Sprintf("%+v %+v", s, text)
}
