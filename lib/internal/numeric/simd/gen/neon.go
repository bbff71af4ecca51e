package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
)

// neon writes arm64 assembly as text, since avo knows only x86.
type neon struct {
	out    *bytes.Buffer
	params []param
}

func (m *neon) emit(format string, args ...any) { fmt.Fprintf(m.out, "\t"+format+"\n", args...) }

// pointer returns a register that holds a's base plus its index.
func (m *neon) pointer(a addr) gpr {
	const scratch = 16
	if a.index == 0 {
		return a.base
	}
	m.addReg(scratch, a.base, a.index)
	return scratch
}

func (m *neon) width() int      { return 16 }
func (m *neon) vectors() int    { return 32 }
func (m *neon) narrow() machine { return m }

func (m *neon) begin(name string, params []param) {
	m.params = params
	fmt.Fprintf(m.out, "\n// func %s(%s)\nTEXT ·%[1]s(SB), NOSPLIT, $0-%[3]d\n", name, signature(params), 8*len(params))
}

func (m *neon) end() { m.emit("RET") }

func (m *neon) arg(dst gpr, name string) {
	m.emit("MOVD %s+%d(FP), R%d", name, 8*slices.IndexFunc(m.params, func(p param) bool { return p.name == name }), dst)
}

func (m *neon) set(dst gpr, value int)       { m.emit("MOVD $%d, R%d", value, dst) }
func (m *neon) addConst(dst, src gpr, n int) { m.emit("ADD $%d, R%d, R%d", n, src, dst) }
func (m *neon) addReg(dst, a, b gpr)         { m.emit("ADD R%d, R%d, R%d", b, a, dst) }
func (m *neon) loadPointer(dst gpr, a addr)  { m.emit("MOVD %d(R%d), R%d", a.offset, m.pointer(a), dst) }
func (m *neon) label(name string)            { fmt.Fprintf(m.out, "\n%s:\n", name) }
func (m *neon) jump(label string)            { m.emit("B %s", label) }
func (m *neon) prefetch(a addr)              { m.emit("PRFM %d(R%d), PLDL1KEEP", a.offset, m.pointer(a)) }

func (m *neon) jumpIfLess(a, b gpr, label string) {
	m.emit("CMP R%d, R%d", b, a)
	m.emit("BLT %s", label)
}

func (m *neon) zero(dst vec)          { m.emit("VEOR V%d.B16, V%[1]d.B16, V%[1]d.B16", dst) }
func (m *neon) move(dst, src vec)     { m.emit("VMOV V%d.B16, V%d.B16", src, dst) }
func (m *neon) load(dst vec, a addr)  { m.emit("FMOVQ %d(R%d), F%d", a.offset, m.pointer(a), dst) }
func (m *neon) store(a addr, src vec) { m.emit("FMOVQ F%d, %d(R%d)", src, a.offset, m.pointer(a)) }

func (m *neon) splat32(dst vec, a addr) {
	m.emit("FMOVS %d(R%d), F%d", a.offset, m.pointer(a), dst)
	m.splatLane(dst, dst, 0)
}

func (m *neon) splat64(dst vec, a addr) {
	m.emit("FMOVD %d(R%d), F%d", a.offset, m.pointer(a), dst)
	m.emit("VDUP V%d.D[0], V%[1]d.D2", dst)
}

func (m *neon) splatLane(dst, src vec, lane int) { m.emit("VDUP V%d.S[%d], V%d.S4", src, lane, dst) }

func (m *neon) constant(dst vec, value float32, tmp gpr) {
	m.set(tmp, int(math.Float32bits(value)))
	m.emit("VDUP R%d, V%d.S4", tmp, dst)
}

// An instruction is one that Go's assembler lacks, and so is written as a word.
type instruction struct {
	name, lanes string
	word        uint32
}

var neonOps = []instruction{
	add32: {"fadd", "4s", 0x4e20d400}, sub32: {"fsub", "4s", 0x4ea0d400},
	mul32: {"fmul", "4s", 0x6e20dc00}, div32: {"fdiv", "4s", 0x6e20fc00},
	min32: {"fmin", "4s", 0x4ea0f400}, max32: {"fmax", "4s", 0x4e20f400},
	fma32: {"fmla", "4s", 0x4e20cc00},
	add64: {"fadd", "2d", 0x4e60d400}, mul64: {"fmul", "2d", 0x6e60dc00},
	fma64: {"fmla", "2d", 0x4e60cc00}, fms64: {"fmls", "2d", 0x4ee0cc00},
}

func (m *neon) word(in instruction, dst, a, b vec) {
	m.emit("WORD $%#x // %s v%d.%[6]s, v%[4]d.%[6]s, v%[5]d.%[6]s", in.word|uint32(b<<16|a<<5|dst), in.name, dst, a, b, in.lanes)
}

func (m *neon) do(o op, dst, a, b vec) { m.word(neonOps[o], dst, a, b) }
func (m *neon) halve(op, vec, vec)     {}
func (m *neon) pairs(a, b, _ vec)      { m.word(instruction{"faddp", "4s", 0x6e20d400}, a, a, b) }

func (m *neon) doWith(o op, dst, a vec, b addr, tmp vec) {
	m.load(tmp, b)
	m.do(o, dst, a, tmp)
}
