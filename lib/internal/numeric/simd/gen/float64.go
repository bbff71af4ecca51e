package main

// The kernels of linear algebra. Each mirrors the Go of the same name in
// ../float64.go, operation for operation.

// tileShape returns the rows and the vectors in a row of the largest tile
// that a machine's registers hold.
func tileShape(m machine) (rows, vectors int) { return m.vectors() / 4, 3 }

func tile(w *writer) {
	height, across := tileShape(w)
	sum := func(r, v int) vec { return vec(r*across + v) }
	b, scalar := span(height*across, across), vec((height+1)*across)
	p, stride, i, end := w.gpr(), w.gpr(), w.gpr(), w.param("end")
	eachSum := func(f func(vec, addr)) {
		w.arg(p, "c")
		w.arg(stride, "cRow")
		for r := range height {
			for v := range across {
				f(sum(r, v), addr{base: p, offset: v * w.width()})
			}
			w.addReg(p, p, stride)
		}
	}
	eachSum(w.load)

	rows := []gpr{w.param("a")}
	w.arg(stride, "aRow")
	for r := 1; r < height; r++ {
		rows = append(rows, w.gpr())
		w.addReg(rows[r], rows[r-1], stride)
	}
	w.arg(p, "b")
	w.arg(stride, "aCol")
	w.set(i, 0)
	w.label("next")
	for v := range across {
		w.load(b[v], addr{base: p, offset: v * w.width()})
	}
	for r, row := range rows {
		w.splat64(scalar, addr{base: row, index: i})
		for v := range across {
			w.do(fma64, sum(r, v), scalar, b[v])
		}
	}
	w.addConst(p, p, across*w.width())
	w.addReg(i, i, stride)
	w.jumpIfLess(i, end, "next")

	eachSum(func(v vec, a addr) { w.store(a, v) })
}

// dotWith writes a dot product in 16 partial sums, and calls also on each
// vector of x while it is in a register.
func dotWith(w *writer, also func(x vec, i gpr, offset int)) {
	const x, y = 8, 9
	xs, ys, i := w.param("x"), w.param("y"), w.gpr()
	sums := span(0, 2*line/w.width())
	for _, sum := range sums {
		w.zero(sum)
	}
	w.loop(i, w.param("size"), 2*line, func() {
		for p, sum := range sums {
			w.load(x, addr{xs, i, p * w.width()})
			w.load(y, addr{ys, i, p * w.width()})
			w.do(fma64, sum, x, y)
			also(x, i, p*w.width())
		}
	})
	w.fold(add64, sums, x)
	w.narrow().store(addr{base: w.param("sums")}, sums[0])
}

func dot(w *writer) { dotWith(w, func(vec, gpr, int) {}) }

// adder returns a function that adds a multiple of a register to the vector z.
func adder(w *writer) func(x vec, i gpr, offset int) {
	const z, a = 10, 11
	zs := w.param("z")
	w.splat64(a, addr{base: w.param("a")})
	return func(x vec, i gpr, offset int) {
		w.load(z, addr{zs, i, offset})
		w.do(fma64, z, a, x)
		w.store(addr{zs, i, offset}, z)
	}
}

func dotAxpy(w *writer) { dotWith(w, adder(w)) }

func axpy(w *writer) {
	xs, i, add := w.param("x"), w.gpr(), adder(w)
	w.loop(i, w.param("size"), line, func() {
		for offset := 0; offset < line; offset += w.width() {
			w.load(0, addr{xs, i, offset})
			add(0, i, offset)
		}
	})
}

// rotate takes four vectors of each row at a time down the strip, carrying
// the row that two successive rotations share in registers.
func rotate(w *writer) {
	const stripBytes, across = 32 * 8, 4
	const c, s, next, done = 4, 5, 6, 7
	turns, end, row, i := w.param("turns"), w.param("end"), w.gpr(), w.gpr()
	for first := 0; first < stripBytes; first += across * w.width() {
		at := func(rows int, carry vec) addr {
			return addr{base: row, offset: rows*stripBytes + first + int(carry)*w.width()}
		}
		w.arg(row, "strip")
		for carry := range vec(across) {
			w.load(carry, at(0, carry))
		}
		w.loop(i, end, 16, func() {
			w.splat64(c, addr{turns, i, 0})
			w.splat64(s, addr{turns, i, 8})
			for carry := range vec(across) {
				w.load(next, at(1, carry))
				w.do(mul64, done, s, next)
				w.do(fma64, done, c, carry)
				w.store(at(0, carry), done)
				w.do(mul64, next, c, next)
				w.do(fms64, next, s, carry)
				w.move(carry, next)
			}
			w.addConst(row, row, stripBytes)
		})
		for carry := range vec(across) {
			w.store(at(0, carry), carry)
		}
	}
}
