package build

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

// A library is a shared library in the making, with no more than Go's linker reads of one.
type library struct {
	symbols []elf.Sym64
	// names holds the symbols' names, and data their content.
	names, data []byte
}

// The sections of a library, and the address of its data. The linker reads a type's bitmap from the first section
// that holds its address, and the other sections start at 0, so this must lie beyond the end of any of them.
const (
	namesSection, dataSection = 1, 2
	dataAddress               = 1 << 40
)

// The size of the part that all type descriptors have, and the offsets of two of its fields (see internal/abi.Type).
const descriptorSize, kindAt, bitmapAt = 48, 23, 32

func newLibrary() *library {
	return &library{symbols: make([]elf.Sym64, 1), names: []byte{0}}
}

func (l *library) add(name string, kind elf.SymType, content []byte) {
	l.symbols = append(l.symbols, elf.Sym64{
		Name: uint32(len(l.names)), Info: elf.ST_INFO(elf.STB_GLOBAL, kind), Shndx: dataSection,
		Value: dataAddress + uint64(len(l.data)), Size: uint64(len(content)),
	})
	l.names, l.data = append(append(l.names, name...), 0), append(l.data, content...)
}

func (l *library) addFunction(name string)             { l.add(name, elf.STT_FUNC, nil) }
func (l *library) addData(name string, content []byte) { l.add(name, elf.STT_OBJECT, content) }

// addType declares a type with its size and its bitmap of pointers. It is
// passed off as a pointer type, since for a struct or an array the linker
// would go on to ask for the types of its parts.
func (l *library) addType(name string, descriptor, pointers []byte) {
	const pointerKind = 22
	descriptor = slices.Clone(descriptor[:descriptorSize])
	descriptor[kindAt] = pointerKind
	le.PutUint64(descriptor[bitmapAt:], dataAddress+uint64(len(l.data)))
	l.data = append(l.data, pointers...)
	l.addData(name, descriptor)
}

func (l *library) bytes() ([]byte, error) {
	// A fault here would corrupt memory, so other processors wait until the kernel's tests have run on them.
	if runtime.GOARCH != "amd64" {
		return nil, fmt.Errorf("thin plugins are not made for %s", runtime.GOARCH)
	}
	symbols, err := binary.Append(nil, le, l.symbols)
	if err != nil {
		return nil, err
	}
	sections := []elf.Section64{
		{},
		namesSection: {Type: uint32(elf.SHT_STRTAB)},
		dataSection:  {Type: uint32(elf.SHT_PROGBITS), Addr: dataAddress},
		{Type: uint32(elf.SHT_DYNSYM), Link: namesSection},
		{Type: uint32(elf.SHT_RELA)}, //nolint:misspell // It is the name in ELF.
	}
	header := elf.Header64{
		Ident: [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
		Type:  uint16(elf.ET_DYN), Machine: uint16(elf.EM_X86_64), Version: uint32(elf.EV_CURRENT),
		Shentsize: uint16(binary.Size(sections[0])), Shnum: uint16(len(sections)), Shstrndx: namesSection,
	}

	file := make([]byte, binary.Size(header))
	for i, content := range [][]byte{nil, l.names, l.data, symbols, nil} {
		sections[i].Off, sections[i].Size = uint64(len(file)), uint64(len(content))
		file = append(file, content...)
	}
	header.Shoff = uint64(len(file))
	if _, err := binary.Encode(file, le, header); err != nil {
		return nil, err
	}
	return binary.Append(file, le, sections)
}

// editELF lets edit overwrite the section of a file whose name ends as given.
func editELF(path, ending string, edit func(content []byte)) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	parsed, err := elf.NewFile(file)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(parsed.Sections, func(s *elf.Section) bool { return strings.HasSuffix(s.Name, ending) })
	if i < 0 {
		return fmt.Errorf("%s has no section %s", path, ending)
	}
	content, err := parsed.Sections[i].Data()
	if err != nil {
		return err
	}
	edit(content)
	_, err = file.WriteAt(content, int64(parsed.Sections[i].Offset))
	return err
}
