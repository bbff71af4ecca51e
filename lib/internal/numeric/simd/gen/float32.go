package main

// The kernels of word2vec. Each mirrors the Go of the same name in
// ../float32.go, operation for operation.

const (
	line    = 64 // bytes in a cache line, and in the 16 partial sums of a dot product
	slice   = 24 // bytes in a slice header
	outputs = 6
)

func learn(w *writer) {
	h, sink, i, size, j, tmp, soon := w.gpr(), w.gpr(), w.gpr(), w.param("size"), w.gpr(), w.param("outputs"), w.gpr()
	var rows [outputs]gpr
	for k := range rows {
		rows[k] = w.gpr()
		w.loadPointer(rows[k], addr{base: tmp, offset: k * slice})
	}
	// prefetch asks for the line at i in some of the rows ahead. A few requests in
	// each turn of a loop hide behind its arithmetic, where a burst would stall it.
	prefetch := func(from, to int) func() {
		return func() {
			for k := from; k < to; k++ {
				w.loadPointer(soon, addr{base: tmp, offset: k * 8})
				w.prefetch(addr{base: soon, index: i})
			}
		}
	}
	pass := func(ahead int) {
		w.arg(tmp, "inputs")
		w.loadPointer(h, addr{base: tmp, index: j})
		w.arg(tmp, "sinks")
		w.loadPointer(sink, addr{base: tmp, index: j})
		w.arg(tmp, "ahead")
		dots(w, h, rows, i, size, prefetch(0, ahead/2))
		steps(w.narrow(), tmp)
		w.arg(tmp, "ahead")
		update(w, h, sink, rows, i, size, prefetch(ahead/2, ahead))
	}
	w.set(j, 0)
	pass(outputs + 1)
	w.label("next")
	w.addConst(j, j, slice)
	w.arg(tmp, "last")
	w.jumpIfLess(tmp, j, "done")
	pass(0)
	w.jump("next")
	w.label("done")
}

// dots leaves h's products with the rows in the four lanes of register 0 and
// the first two of register 1.
func dots(w *writer, h gpr, rows [outputs]gpr, i, size gpr, meanwhile func()) {
	parts := line / w.width()
	x, y := vec(outputs*parts), vec(outputs*parts+1)
	for _, sum := range span(0, outputs*parts) {
		w.zero(sum)
	}
	w.loop(i, size, line, func() {
		meanwhile()
		for p := range parts {
			w.load(x, addr{h, i, p * w.width()})
			for k, row := range rows {
				sum := vec(k*parts + p)
				w.doWith(mul32, y, x, addr{row, i, p * w.width()}, y)
				w.do(add32, sum, sum, y)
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

// steps turns the products in registers 0 and 1 into steps of gradient descent.
func steps(m machine, tmp gpr) {
	const square, top, bottom, c = 2, 3, 4, 5
	with := func(o op, dst, a vec, value float32) {
		m.constant(c, value, tmp)
		m.do(o, dst, a, c)
	}
	for x := range vec(2) {
		with(min32, x, x, 7.28)
		with(max32, x, x, -7.28)
		m.do(mul32, square, x, x)
		with(add32, top, square, 420)
		m.do(mul32, top, top, square)
		with(add32, top, top, 15120)
		with(mul32, x, x, 1.0/60)
		m.do(mul32, top, top, x)
		with(add32, bottom, square, 112)
		m.do(mul32, bottom, bottom, square)
		with(add32, bottom, bottom, 1008)
		m.do(div32, top, top, bottom)
		m.arg(tmp, "aims")
		m.load(x, addr{base: tmp, offset: 16 * int(x)})
		m.do(sub32, x, x, top)
		m.arg(tmp, "rates")
		m.load(c, addr{base: tmp, offset: 16 * int(x)})
		m.do(mul32, x, x, c)
	}
}

func update(w *writer, h, sink gpr, rows [outputs]gpr, i, size gpr, meanwhile func()) {
	const x, y, change, t, step = 2, 3, 4, 5, 6
	for k := range outputs {
		w.splatLane(step+vec(k), vec(k/4), k%4)
	}
	w.loop(i, size, line, func() {
		meanwhile()
		for offset := 0; offset < line; offset += w.width() {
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
			w.doWith(add32, y, change, addr{sink, i, offset}, y)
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
	const y, scale = 8, 9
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
	const y = 8
	overRows(w,
		w.load,
		func(r vec, row addr) {
			w.doWith(add32, y, r, row, y)
			w.store(row, y)
		},
		func(r vec, x addr) {
			w.zero(r)
			w.store(x, r)
		})
}
