package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 writes AVX2 (32 bytes) or AVX-512 (64 bytes) through avo.
type x86 struct {
	c     *build.Context
	bytes int
}

// R15 is left alone: in a plugin the assembler uses it to reach globals.
var x86Registers = []reg.GPPhysical{1: reg.RAX, reg.RBX, reg.RCX, reg.RDX, reg.RSI, reg.RDI,
	reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14}

func (m x86) width() int      { return m.bytes }
func (m x86) vectors() int    { return max(16, m.bytes/2) }
func (m x86) narrow() machine { return x86{m.c, 16} }

func (m x86) v(v vec) reg.Register { return sized(v, m.bytes) }

func sized(v vec, bytes int) reg.Register {
	return reg.Vector.Lookup(reg.Index(v), map[int]reg.Spec{16: reg.S128, 32: reg.S256, 64: reg.S512}[bytes])
}

func mem(a addr) operand.Mem {
	m := operand.Mem{Base: x86Registers[a.base], Disp: a.offset}
	if a.index != 0 {
		m = m.Idx(x86Registers[a.index], 1)
	}
	return m
}

func (m x86) begin(name string, params []param) {
	m.c.Function(name)
	m.c.Attributes(attr.NOSPLIT)
	m.c.SignatureExpr("func(" + signature(params) + ")")
}

func (m x86) end() {
	m.c.VZEROUPPER()
	m.c.RET()
}

func (m x86) arg(dst gpr, name string) { m.c.Load(m.c.Param(name), x86Registers[dst]) }
func (m x86) set(dst gpr, value int)   { m.c.MOVQ(operand.I32(int32(value)), x86Registers[dst]) }
func (m x86) addConst(dst, src gpr, n int) {
	m.c.LEAQ(mem(addr{base: src, offset: n}), x86Registers[dst])
}
func (m x86) addReg(dst, a, b gpr)        { m.c.LEAQ(mem(addr{base: a, index: b}), x86Registers[dst]) }
func (m x86) loadPointer(dst gpr, a addr) { m.c.MOVQ(mem(a), x86Registers[dst]) }
func (m x86) label(name string)           { m.c.Label(name) }
func (m x86) jump(label string)           { m.c.JMP(operand.LabelRef(label)) }
func (m x86) prefetch(a addr)             { m.c.PREFETCHT0(mem(a)) }

func (m x86) jumpIfLess(a, b gpr, label string) {
	m.c.CMPQ(x86Registers[a], x86Registers[b])
	m.c.JL(operand.LabelRef(label))
}

func (m x86) zero(dst vec)            { m.c.VXORPS(m.v(dst), m.v(dst), m.v(dst)) }
func (m x86) move(dst, src vec)       { m.c.VMOVAPS(m.v(src), m.v(dst)) }
func (m x86) load(dst vec, a addr)    { m.c.VMOVUPS(mem(a), m.v(dst)) }
func (m x86) store(a addr, src vec)   { m.c.VMOVUPS(m.v(src), mem(a)) }
func (m x86) splat32(dst vec, a addr) { m.c.VBROADCASTSS(mem(a), m.v(dst)) }
func (m x86) splat64(dst vec, a addr) { m.c.VBROADCASTSD(mem(a), m.v(dst)) }

func (m x86) splatLane(dst, src vec, lane int) {
	m.c.VPERMILPS(operand.U8(uint8(lane)), sized(src, 16), sized(dst, 16))
	m.c.VBROADCASTSS(sized(dst, 16), m.v(dst))
}

func (m x86) constant(dst vec, value float32, tmp gpr) {
	r := x86Registers[tmp].As32()
	m.c.MOVL(operand.U32(math.Float32bits(value)), r)
	m.c.VMOVD(r, sized(dst, 16))
	m.c.VBROADCASTSS(sized(dst, 16), m.v(dst))
}

func (m x86) do(o op, dst, a, b vec)                 { m.emit(o, dst, a, m.v(b)) }
func (m x86) doWith(o op, dst, a vec, b addr, _ vec) { m.emit(o, dst, a, mem(b)) }

func (m x86) emit(o op, dst, a vec, b operand.Op) {
	[]func(...operand.Op){
		add32: m.c.VADDPS, sub32: m.c.VSUBPS, mul32: m.c.VMULPS, div32: m.c.VDIVPS, min32: m.c.VMINPS, max32: m.c.VMAXPS,
		fma32: m.c.VFMADD231PS, add64: m.c.VADDPD, mul64: m.c.VMULPD, fma64: m.c.VFMADD231PD, fms64: m.c.VFNMADD231PD,
	}[o](b, m.v(a), m.v(dst))
}

func (m x86) halve(o op, v, tmp vec) {
	if m.bytes == 64 {
		m.c.VEXTRACTF64X4(operand.U8(1), sized(v, 64), sized(tmp, 32))
		x86{m.c, 32}.do(o, v, v, tmp)
	}
	m.c.VEXTRACTF128(operand.U8(1), sized(v, 32), sized(tmp, 16))
	m.narrow().do(o, v, v, tmp)
}

// Two shuffles and an addition take fewer cycles than VHADDPS.
func (m x86) pairs(a, b, tmp vec) {
	m.c.VSHUFPS(operand.U8(0xdd), sized(b, 16), sized(a, 16), sized(tmp, 16))
	m.c.VSHUFPS(operand.U8(0x88), sized(b, 16), sized(a, 16), sized(a, 16))
	m.narrow().do(add32, a, a, tmp)
}
