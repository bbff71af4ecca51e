package main

import "fmt"

// A gpr is a general register. The zero value is no register.
type gpr int

// A vec is a vector register.
type vec int

// An addr is the address base + index + offset, in bytes.
type addr struct {
	base, index gpr
	offset      int
}

// An op is an operation on each lane of two vectors. Each is defined to the
// last bit by IEEE 754, which is why all processors agree.
type op int

const (
	add32 op = iota
	sub32
	mul32
	div32
	min32
	max32
	fma32 // dst += a·b, rounded once
	add64
	mul64
	fma64
	fms64 // dst -= a·b, rounded once
)

// A machine writes one instruction set's assembly. It has at least 13 general
// and 16 vector registers.
type machine interface {
	// width is the size of a vector in bytes, and vectors their number.
	width() int
	vectors() int
	// narrow is the same machine, working on the low 16 bytes of each vector.
	narrow() machine

	begin(name string, params []param)
	end()
	arg(dst gpr, name string)
	set(dst gpr, value int)
	addConst(dst, src gpr, value int)
	addReg(dst, a, b gpr)
	loadPointer(dst gpr, a addr)
	label(name string)
	jump(label string)
	jumpIfLess(a, b gpr, label string)
	prefetch(a addr)

	zero(dst vec)
	move(dst, src vec)
	load(dst vec, a addr)
	store(a addr, src vec)
	splat32(dst vec, a addr)
	splat64(dst vec, a addr)
	splatLane(dst, src vec, lane int)
	constant(dst vec, value float32, tmp gpr)
	do(o op, dst, a, b vec)
	// doWith is do with b in memory. It may load b into tmp.
	doWith(o op, dst, a vec, b addr, tmp vec)
	// halve combines v's upper half with its lower until 16 bytes are left.
	halve(o op, v, tmp vec)
	// pairs sets the four floats of a to a0+a1, a2+a3, b0+b1 and b2+b3.
	pairs(a, b, tmp vec)
}

// A writer adds register allocation and loops to a machine, for one function.
type writer struct {
	machine
	gprs, labels int
}

func (w *writer) gpr() gpr {
	w.gprs++
	return gpr(w.gprs)
}

// param returns a new register that holds the named argument.
func (w *writer) param(name string) gpr {
	r := w.gpr()
	w.arg(r, name)
	return r
}

func (w *writer) newLabel() string {
	w.labels++
	return fmt.Sprint("l", w.labels)
}

// loop runs body for i = 0, step, ... below end, which must be positive.
func (w *writer) loop(i, end gpr, step int, body func()) {
	top := w.newLabel()
	w.set(i, 0)
	w.label(top)
	body()
	w.addConst(i, i, step)
	w.jumpIfLess(i, end, top)
}

// blocks covers the bytes from 0 to end with runs of 12, 4, 2 and 1 vectors, calling body with
// the length of the run that starts at i. The last vector may pass the end.
func (w *writer) blocks(i, end, next gpr, body func(vectors int)) {
	w.set(i, 0)
	for _, n := range []int{12, 4, 2, 1} {
		top, test := w.newLabel(), w.newLabel()
		w.jump(test)
		w.label(top)
		body(n)
		w.addConst(i, i, n*w.width())
		w.label(test)
		w.addConst(next, i, (n-1)*w.width())
		w.jumpIfLess(next, end, top)
	}
}

// fold adds up partial sums, always the upper half to the lower, leaving 16
// bytes in parts[0]. The tree is the same however the lanes fall into registers.
func (w *writer) fold(o op, parts []vec, tmp vec) {
	for n := len(parts) / 2; n > 0; n /= 2 {
		for i := range n {
			w.do(o, parts[i], parts[i], parts[i+n])
		}
	}
	w.halve(o, parts[0], tmp)
}

// span returns n vector registers, starting at first.
func span(first, n int) []vec {
	regs := make([]vec, n)
	for i := range regs {
		regs[i] = vec(first + i)
	}
	return regs
}
