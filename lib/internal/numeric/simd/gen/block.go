package main

// This is the layout of a turn of ../block.go, in bytes.
const (
	turnInput = 32 // where the address of its input is, after its steps
	turnSize  = 40
)

// learnBlock mirrors LearnBlock. It works in three rounds, so that no input waits for the one before.
func learnBlock(w *writer) {
	r, turns, end, narrow := newRegressions(w), w.param("turns"), w.param("end"), w.narrow()
	eachTurn := func(body func()) { w.loop(r.j, end, turnSize, body) }
	halves := func(move func(vec, addr)) {
		move(0, addr{turns, r.j, 0})
		move(1, addr{turns, r.j, narrow.width()})
	}
	store := func(v vec, a addr) { narrow.store(a, v) }

	eachTurn(func() {
		w.loadPointer(r.h, addr{turns, r.j, turnInput})
		r.dots(func(sum, x vec, y addr, tmp vec) { w.doWith(fma32, sum, x, y, tmp) }, func() {})
		halves(store)
	})

	toSteps := prepareSteps(narrow, r.tmp)
	eachTurn(func() {
		halves(narrow.load)
		toSteps()
		halves(store)
	})

	r.eachLine(func(bytes int) {
		r.fetch(0, outputs+1)
		parts := min(2, bytes/w.width())
		for offset := 0; offset < bytes; offset += parts * w.width() {
			r.updateBlock(turns, end, offset, parts)
		}
	})
}

// updateBlock holds one or two vectors of each output in registers 0 to 11 while it visits every input.
func (r regressions) updateBlock(turns, end gpr, offset, parts int) {
	const moved, step, x = 2 * outputs, 2*outputs + 2, 2*outputs + 3
	eachPart := func(row gpr, do func(p vec, at addr)) {
		for p := range parts {
			do(vec(p), addr{row, r.i, offset + p*r.width()})
		}
	}
	// AVX2 has no register left for the input's second vector, and reads it from memory each time.
	isHeld := func(p vec) bool { return int(x+p) < r.vectors() }

	for k, row := range r.rows {
		eachPart(row, func(p vec, at addr) { r.load(2*vec(k)+p, at) })
	}
	r.loop(r.j, end, turnSize, func() {
		r.loadPointer(r.h, addr{turns, r.j, turnInput})
		eachPart(r.h, func(p vec, at addr) {
			if r.load(moved+p, at); isHeld(p) {
				r.move(x+p, moved+p)
			}
		})
		for k := range vec(outputs) {
			r.splat32(step, addr{turns, r.j, 4 * int(k)})
			eachPart(r.h, func(p vec, at addr) {
				if r.do(fma32, moved+p, 2*k+p, step); isHeld(p) {
					r.do(fma32, 2*k+p, step, x+p)
				} else {
					r.doWith(fma32, 2*k+p, step, at, x+p)
				}
			})
		}
		eachPart(r.h, func(p vec, at addr) { r.store(at, moved+p) })
	})
	for k, row := range r.rows {
		eachPart(row, func(p vec, at addr) { r.store(at, 2*vec(k)+p) })
	}
}
