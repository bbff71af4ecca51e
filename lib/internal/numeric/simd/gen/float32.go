package main

// The kernels of word2vec. Each mirrors the Go of the same name in
// ../float32.go, operation for operation.

const (
	line         = 64 // bytes in a cache line, and in the 16 partial sums of a dot product
	slice        = 24 // bytes in a slice header
	outputs      = 6
	exampleRates = 56 // where an Example's rates are, after its pointers
)

// A regressions holds the registers that learn and learnBlock share: the rows of
// the outputs, the input h, and the place i in vectors of the given size, which is kept less half a line.
type regressions struct {
	*writer
	rows               [outputs]gpr
	h, i, size, j, tmp gpr
}

func newRegressions(w *writer) regressions {
	r := regressions{writer: w, h: w.gpr(), i: w.gpr(), size: w.param("size"), j: w.gpr(), tmp: w.param("example")}
	w.addConst(r.size, r.size, -line/2)
	for k := range r.rows {
		r.rows[k] = w.gpr()
		w.loadPointer(r.rows[k], addr{base: r.tmp, offset: k * 8})
	}
	return r
}

// eachLine runs body with i at each whole cache line of the vectors, and then at the half line that may be left.
// A machine whose registers are wider than that takes the padding too.
func (r regressions) eachLine(body func(bytes int)) {
	whole, test, done := r.newLabel(), r.newLabel(), r.newLabel()
	r.set(r.i, 0)
	r.jump(test)
	r.label(whole)
	body(line)
	r.addConst(r.i, r.i, line)
	r.label(test)
	r.jumpIfLess(r.i, r.size, whole)
	r.jumpIfLess(r.size, r.i, done)
	body(max(line/2, r.width()))
	r.label(done)
}

// fetch asks for the line at i in some rows of the example soon. A few requests in
// each turn of a loop hide behind its arithmetic, where a burst would stall it.
func (r regressions) fetch(from, to int) {
	r.arg(r.tmp, "soon")
	for k := from; k < to; k++ {
		r.loadPointer(r.j, addr{base: r.tmp, offset: k * 8})
		r.prefetch(addr{base: r.j, index: r.i})
	}
}

func learn(w *writer) {
	r, base, sink := newRegressions(w), w.param("base"), w.param("sink")
	w.arg(r.h, "input")
	r.dots(func(sum, x vec, y addr, tmp vec) {
		w.doWith(mul32, tmp, x, y, tmp)
		w.do(add32, sum, sum, tmp)
	}, func() { r.fetch(0, 3) })
	toSteps := prepareSteps(w.narrow(), r.tmp)
	toSteps()
	r.update(base, sink, func() { r.fetch(3, outputs+1) })
}

// dots leaves h's products with the rows in the four lanes of register 0 and
// the first two of register 1.
func (r regressions) dots(addProduct func(sum, x vec, y addr, tmp vec), meanwhile func()) {
	w, h, rows, i := r.writer, r.h, r.rows, r.i
	parts := line / w.width()
	x, y := vec(outputs*parts), vec(outputs*parts+1)
	for _, sum := range span(0, outputs*parts) {
		w.zero(sum)
	}
	r.eachLine(func(bytes int) {
		meanwhile()
		for p := range bytes / w.width() {
			w.load(x, addr{h, i, p * w.width()})
			for k, row := range rows {
				addProduct(vec(k*parts+p), x, addr{row, i, p * w.width()}, y)
			}
		}
	})
	sum := func(k int) vec { return vec(k * parts) }
	for k := range rows {
		w.fold(add32, span(k*parts, parts), x)
	}
	for k := 0; k < outputs; k += 2 {
		w.pairs(sum(k), sum(k+1), x)
	}
	w.pairs(sum(0), sum(2), x)
	w.pairs(sum(4), sum(4), x)
	w.move(1, sum(4))
}

// prepareSteps loads constants into registers 5 and up. It returns a function that turns
// the products in registers 0 and 1 into steps of gradient descent.
func prepareSteps(m machine, tmp gpr) func() {
	const square, top, bottom, aims, rates = 2, 3, 4, 5, 7
	m.arg(tmp, "aims")
	m.load(aims, addr{base: tmp})
	m.load(aims+1, addr{base: tmp, offset: 16})
	m.arg(tmp, "example")
	m.load(rates, addr{base: tmp, offset: exampleRates})
	m.load(rates+1, addr{base: tmp, offset: exampleRates + 16})
	held := map[float32]vec{}
	for i, value := range []float32{7.28, -7.28, 420, 15120, 1.0 / 60, 112, 1008} {
		held[value] = rates + 2 + vec(i)
		m.constant(held[value], value, tmp)
	}
	return func() {
		for x := range vec(2) {
			m.do(min32, x, x, held[7.28])
			m.do(max32, x, x, held[-7.28])
			m.do(mul32, square, x, x)
			m.do(add32, top, square, held[420])
			m.do(mul32, top, top, square)
			m.do(add32, top, top, held[15120])
			m.do(mul32, x, x, held[1.0/60])
			m.do(mul32, top, top, x)
			m.do(add32, bottom, square, held[112])
			m.do(mul32, bottom, bottom, square)
			m.do(add32, bottom, bottom, held[1008])
			m.do(div32, top, top, bottom)
			m.do(sub32, x, aims+x, top)
			m.do(mul32, x, x, rates+x)
		}
	}
}

// update takes the steps that registers 0 and 1 hold.
func (r regressions) update(base, sink gpr, meanwhile func()) {
	w, h, rows, i := r.writer, r.h, r.rows, r.i
	const x, y, change, t, step = 2, 3, 4, 5, 6
	for k := range outputs {
		w.splatLane(step+vec(k), vec(k/4), k%4)
	}
	r.eachLine(func(bytes int) {
		meanwhile()
		for offset := 0; offset < bytes; offset += w.width() {
			w.load(x, addr{h, i, offset})
			for k, row := range rows {
				w.load(y, addr{row, i, offset})
				if k == 0 {
					w.do(mul32, change, y, step)
				} else {
					w.do(mul32, t, y, step+vec(k))
					w.do(add32, change, change, t)
				}
				w.do(mul32, t, x, step+vec(k))
				w.do(add32, y, y, t)
				w.store(addr{row, i, offset}, y)
			}
			w.doWith(add32, y, change, addr{base, i, offset}, y)
			w.store(addr{sink, i, offset}, y)
		}
	})
}

// overRows writes a kernel that holds a run of the vector x in registers 0 and
// up while it visits the same run of each row.
func overRows(w *writer, before, each, after func(r vec, at addr)) {
	x, rows, end := w.param("x"), w.param("rows"), w.param("end")
	i, j, row := w.gpr(), w.gpr(), w.gpr()
	w.blocks(i, w.param("size"), w.gpr(), func(vectors int) {
		run := func(base gpr, f func(vec, addr)) {
			for r := range vectors {
				f(vec(r), addr{base, i, r * w.width()})
			}
		}
		run(x, before)
		w.loop(j, end, slice, func() {
			w.loadPointer(row, addr{base: rows, index: j})
			run(row, each)
		})
		run(x, after)
	})
}

func mean(w *writer) {
	const y, scale = 12, 13
	w.splat32(scale, addr{base: w.param("scale")})
	overRows(w,
		func(r vec, _ addr) { w.zero(r) },
		func(r vec, row addr) { w.doWith(add32, r, r, row, y) },
		func(r vec, x addr) {
			w.do(mul32, r, r, scale)
			w.store(x, r)
		})
}

func spread(w *writer) {
	const y = 12
	overRows(w,
		w.load,
		func(r vec, row addr) {
			w.doWith(add32, y, r, row, y)
			w.store(row, y)
		},
		func(vec, addr) {})
}
