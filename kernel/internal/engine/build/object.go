package build

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// This file reads and edits the compiler's object files. Package
// cmd/internal/goobj, in Go's source, describes their format.

// objectMagic names the version of the format, which has not changed since Go 1.20.
const objectMagic = "\x00go120ld"

// The blocks of an object, in their order in the file.
const (
	blockImports = iota
	blockPackages
	blockFiles
	blockIndexed // symbols that other packages refer to by number
	blockShortHashed
	blockHashed
	blockNamed // symbols that other packages refer to by name
	blockWanted
	blockWantedFlags
	blockShortHashes
	blockHashes
	blockRelocationStarts
	blockAuxiliaryStarts
	blockDataStarts
	blockRelocations
	blockAuxiliaries
	blockData
	blockWantedNames
	blockCount
)

// A reference to a symbol is a package's number and the symbol's. These
// packages' numbers stand for the object's own blocks.
const (
	inNamed       = 1<<31 - 1
	inShortHashed = inNamed - 1
	inHashed      = inNamed - 2
	inIndexed     = inNamed - 4
)

// The sizes and offsets of the format's records, in bytes.
const (
	fingerprintAt, blockOffsetsAt    = 8, 20
	stringSize, importSize           = 8, 16
	symbolSize                       = 21
	relocationSize, relocationTarget = 23, 15
	auxiliarySize                    = 9
)

var le = binary.LittleEndian

// An object is one compiled file of a package.
type object struct {
	// head is the header and the strings, which the blocks find by their offset.
	head   []byte
	blocks [blockCount][]byte
}

// A symbol is a function or a piece of data.
type symbol struct {
	name string
	abi  uint16
}

// The values of a symbol's abi. Assembly functions and all data have abiZero.
const (
	abiZero     = 0
	abiInternal = 1
)

// The layout of an archive, and of the header of each of its members.
const archiveMagic, memberHeader, memberSizeAt, memberSizeEnd = "!<arch>\n", 60, 48, 58

// members yields each file of an archive, with the offset of its header.
func members(archive []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for at := len(archiveMagic); at+memberHeader <= len(archive); {
			size, err := strconv.Atoi(strings.TrimSpace(string(archive[at+memberSizeAt : at+memberSizeEnd])))
			end := at + memberHeader + size
			if err != nil || size < 0 || end > len(archive) || !yield(at, archive[at+memberHeader:end]) {
				return
			}
			at = end + size%2
		}
	}
}

// objectStart returns where the object begins in a member of an archive, or -1 if it holds none.
func objectStart(member []byte) int {
	const endOfText = "\n!\n"
	if at := bytes.Index(member, []byte(endOfText+objectMagic)); at >= 0 && bytes.HasPrefix(member, []byte("go object ")) {
		return at + len(endOfText)
	}
	return -1
}

var errFormat = errors.New("the compiler's object file has an unknown format")

// readObjects returns the objects of an archive, the compiler's first. They share its memory.
func readObjects(archive []byte) ([]*object, error) {
	var objects []*object
	for at, member := range members(archive) {
		if at == len(archiveMagic) { // the export data
			continue
		}
		if start := objectStart(member); start >= 0 {
			o, err := readObject(member[start:])
			if err != nil {
				return nil, err
			}
			objects = append(objects, o)
		}
	}
	if objects == nil {
		return nil, errFormat
	}
	return objects, nil
}

func readObject(data []byte) (*object, error) {
	const headerSize = blockOffsetsAt + 4*(blockCount+1)
	if len(data) < headerSize {
		return nil, errFormat
	}
	offset := func(block int) int { return int(le.Uint32(data[blockOffsetsAt+4*block:])) }
	o := new(object)
	for i := range o.blocks {
		start, end := offset(i), offset(i+1)
		if start < headerSize || end < start || end > len(data) {
			return nil, errFormat
		}
		o.blocks[i] = data[start:end:end]
	}
	o.head = slices.Clip(data[:offset(0)])
	return o, nil
}

// editObject returns a copy of an archive whose last member, the compiler's object, edit has changed.
func editObject(archive []byte, edit func(*object) error) ([]byte, error) {
	var header int
	var member []byte
	for header, member = range members(archive) {
	}
	start := objectStart(member)
	if start < 0 {
		return nil, errFormat
	}
	o, err := readObject(bytes.Clone(member[start:]))
	if err != nil {
		return nil, err
	}
	if err := edit(o); err != nil {
		return nil, err
	}

	data := bytes.Clone(o.head)
	for i, block := range append(o.blocks[:], nil) {
		le.PutUint32(data[blockOffsetsAt+4*i:], uint32(len(data)))
		data = append(data, block...)
	}
	size := start + len(data)
	edited := slices.Concat(archive[:header+memberHeader], member[:start], data, make([]byte, size%2))
	copy(edited[header+memberSizeAt:], fmt.Sprintf("%-10d", size))
	return edited, nil
}

// text returns the string to which a record's first bytes point.
func (o *object) text(record []byte) string {
	start := le.Uint32(record[4:])
	return string(o.head[start : start+le.Uint32(record)])
}

// addText stores a string, and returns the bytes that point to it.
func (o *object) addText(text string) []byte {
	pointer := le.AppendUint32(le.AppendUint32(nil, uint32(len(text))), uint32(len(o.head)))
	o.head = append(o.head, text...)
	return pointer
}

func (o *object) fingerprint() []byte { return o.head[fingerprintAt : fingerprintAt+8] }

func (o *object) count(block int) int { return len(o.blocks[block]) / symbolSize }

// first returns the position of a block's first symbol among all that the object defines.
func (o *object) first(block int) (position int) {
	for before := blockIndexed; before < block; before++ {
		position += o.count(before)
	}
	return position
}

// A definition is a symbol's record in an object.
type definition struct {
	symbol
	// local tells that no other library may bind to the symbol.
	local bool
	size  uint32
}

func (o *object) definition(block, index int) definition {
	const flagsAt, localFlag, sizeAt = 11, 2, 13
	record := o.blocks[block][index*symbolSize:]
	return definition{symbol{o.text(record), le.Uint16(record[stringSize:])}, record[flagsAt]&localFlag != 0, le.Uint32(record[sizeAt:])}
}

// shared yields the symbols that other packages can refer to, with their positions.
func (o *object) shared() iter.Seq2[int, definition] {
	return func(yield func(int, definition) bool) {
		for _, block := range []int{blockIndexed, blockNamed} {
			for i := range o.count(block) {
				if d := o.definition(block, i); d.name != "" && d.abi <= abiInternal && !yield(o.first(block)+i, d) {
					return
				}
			}
		}
	}
}

// position returns the position of the symbol that a reference names, if the object defines it.
func (o *object) position(reference []byte) (int, bool) {
	block, own := map[uint32]int{inIndexed: blockIndexed, inShortHashed: blockShortHashed, inHashed: blockHashed, inNamed: blockNamed}[le.Uint32(reference)]
	index := int(le.Uint32(reference[4:]))
	return o.first(block) + index, own && index < o.count(block)
}

// span returns the range of a symbol's entries, from one of the blocks of starts.
func (o *object) span(starts, position int) (start, end int) {
	return int(le.Uint32(o.blocks[starts][4*position:])), int(le.Uint32(o.blocks[starts][4*position+4:]))
}

func (o *object) data(position int) []byte {
	start, end := o.span(blockDataStarts, position)
	return o.blocks[blockData][start:end]
}

// pointedAt returns the data to which a symbol points at an offset, if the object defines it.
func (o *object) pointedAt(position, offset int) ([]byte, bool) {
	start, end := o.span(blockRelocationStarts, position)
	for relocation := range slices.Chunk(o.blocks[blockRelocations][start*relocationSize:end*relocationSize], relocationSize) {
		if target, own := o.position(relocation[relocationTarget:]); own && int(le.Uint32(relocation)) == offset {
			return o.data(target), true
		}
	}
	return nil, false
}

// want makes the object refer to another's symbol by name, and returns the reference.
func (o *object) want(s symbol) []byte {
	reference := le.AppendUint32(le.AppendUint32(nil, inNamed), uint32(o.count(blockNamed)+o.count(blockWanted)))
	record := le.AppendUint16(o.addText(s.name), s.abi)
	o.blocks[blockWanted] = append(append(o.blocks[blockWanted], record...), make([]byte, symbolSize-len(record))...)
	return reference
}

// references returns every place where the object names a symbol, for reading or overwriting.
func (o *object) references() (all [][]byte) {
	for relocation := range slices.Chunk(o.blocks[blockRelocations], relocationSize) {
		all = append(all, relocation[relocationTarget:])
	}
	for auxiliary := range slices.Chunk(o.blocks[blockAuxiliaries], auxiliarySize) {
		const functionInfo = 1
		all = append(all, auxiliary[1:])
		if position, own := o.position(auxiliary[1:]); own && auxiliary[0] == functionInfo {
			all = append(all, inlinedFunctions(o.data(position))...)
		}
	}
	return all
}

// inlinedFunctions returns the references in a function's description, which
// has a fixed part, a list of files and then a list of the calls that were inlined.
func inlinedFunctions(info []byte) (references [][]byte) {
	const fixedPart, callSize, calleeAt = 16, 24, 12
	files := int(le.Uint32(info[fixedPart:]))
	for call := range slices.Chunk(info[fixedPart+4+4*files+4:], callSize) {
		references = append(references, call[calleeAt:calleeAt+8])
	}
	return references
}

// keepAlive makes the symbol at a position refer to others, so that the linker keeps them if it keeps that one.
func (o *object) keepAlive(position int, symbols []symbol) {
	const kindAt, address = 5, 1
	var added []byte
	for _, s := range symbols {
		// A relocation of no bytes changes nothing in the output.
		relocation := make([]byte, relocationTarget)
		relocation[kindAt] = address
		added = append(append(added, relocation...), o.want(s)...)
	}
	_, end := o.span(blockRelocationStarts, position)
	o.blocks[blockRelocations] = slices.Insert(o.blocks[blockRelocations], end*relocationSize, added...)
	for start := range slices.Chunk(o.blocks[blockRelocationStarts][4*(position+1):], 4) {
		le.PutUint32(start, le.Uint32(start)+uint32(len(symbols)))
	}
}
