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

	w.loop(r.i, r.size, line, func() {
		const ahead = outputs + 1
		for offset := 0; offset < line; offset += w.width() {
			r.fetch(offset*ahead/line, (offset+w.width())*ahead/line)
			r.updateBlock(turns, end, offset)
		}
	})
}

// updateBlock holds one vector of each output in registers 0 to 5 while it visits every input.
func (r regressions) updateBlock(turns, end gpr, offset int) {
	const x, moved, step = outputs, outputs + 1, outputs + 2
	for k, row := range r.rows {
		r.load(vec(k), addr{row, r.i, offset})
	}
	r.loop(r.j, end, turnSize, func() {
		r.loadPointer(r.h, addr{turns, r.j, turnInput})
		r.load(x, addr{r.h, r.i, offset})
		r.move(moved, x)
		for k := range vec(outputs) {
			r.splat32(step, addr{turns, r.j, 4 * int(k)})
			r.do(fma32, moved, k, step)
			r.do(fma32, k, x, step)
		}
		r.store(addr{r.h, r.i, offset}, moved)
	})
	for k, row := range r.rows {
		r.store(addr{row, r.i, offset}, vec(k))
	}
}
