package pipeline

import (
	"reflect"

	"github.com/termhood/termhood/internal/fault"
)

// needs refuses a pointer that is nil, as one is after a call whose error was not looked at.
func needs(pointers ...any) error {
	for _, p := range pointers {
		if v := reflect.ValueOf(p); v.IsNil() {
			return fault.Inputf("the %s is nil: the call that should have made it failed, or was not run", v.Type().Elem().Name())
		}
	}
	return nil
}
