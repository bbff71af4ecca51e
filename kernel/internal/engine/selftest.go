package engine

import (
	"context"
	"errors"
	"fmt"
)

// selfTestCells need all that the engine expects of the linker and the loader.
var selfTestCells = []string{
	// Cells share variables and types, and a package is initialized once.
	`type T struct{ n int }; func (t T) get() int { return t.n }
	var kept any = T{7}
	encoding := base32.StdEncoding
	pointers := func() (p [3]*[99]int) { for i := range p { p[i] = new([99]int) }; return p }()
	address := url.URL{Scheme: strings.Repeat("s", 99), User: url.User("u"), Path: strings.Repeat("p", 99)}
	watched := []weak.Pointer[byte]{weak.Make(unsafe.StringData(address.Scheme)), weak.Make(unsafe.StringData(address.Path)), weak.Make((*byte)(unsafe.Pointer(pointers[2])))}`,
	`if kept.(interface{ get() int }).get() != 7 || kept != any(T{7}) || encoding != base32.StdEncoding || encoding.EncodeToString([]byte("a")) != "ME======" {
		panic("cells do not share their values")
	}`,

	// The collector sees the pointers in variables, also where their type is a library's.
	`runtime.GC()
	for _, w := range watched { if w.Value() == nil { panic("a variable's memory was freed") } }`,

	// A function in assembly gets its arguments where it looks for them.
	`if math.Hypot(float64(len(watched)), 4) != 5 || bytes.IndexByte([]byte(address.Path+"q"), 'q') != 99 { panic("a function in assembly is called wrongly") }`,

	// A stack grows through a cell's frames, and they can be named, also where they were inlined.
	`func deep(n int) string {
		if n > 0 { return deep(n-1) + "" }
		at, _, _, _ := runtime.Caller(0)
		return runtime.FuncForPC(at).Name()
	}
	if name := deep(5000); !strings.Contains(name, "deep") { panic("a function is called " + name) }
	func() {
		defer func() { recover(); if !strings.Contains(string(debug.Stack()), "bigEndian.Uint16") { panic("an inlined call has no name") } }()
		binary.BigEndian.Uint16(make([]byte, len(watched)-3))
	}()`,

	// The versions of a type stay apart.
	`type T struct{ s string }; func (t T) get() int { return len(t.s) }
	_, same := kept.(T)
	if same || any(T{"ab"}).(interface{ get() int }).get() != 2 || !strings.HasPrefix(fmt.Sprintf("%T", T{}), "main.T") || reflect.TypeFor[*T]().Elem() != reflect.TypeOf(T{}) {
		panic("the versions of a type are confused")
	}`,
}

// selfTest reports whether the installation's way to link works with its toolchain.
func (in installation) selfTest(ctx context.Context) error {
	b, err := launch(ctx, in, Config{}, new(outlet))
	if err != nil {
		return err
	}
	defer b.close()
	for i, code := range selfTestCells {
		if err := b.run(ctx, fmt.Sprintf("In[%d]", i+1), code, true); err != nil {
			return err
		}
		if len(b.notThin) > 0 {
			return errors.New(b.notThin[0])
		}
	}
	return nil
}
