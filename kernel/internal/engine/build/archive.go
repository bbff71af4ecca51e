package build

import (
	"bytes"
	"encoding/binary"

	"github.com/termhood/termhood/kernel/internal/engine/cell"
)

// restoreTypeNames edits an archive so that %T and package reflect call each
// type by the user's name. The symbols, which keep the versions of a type
// apart, stay as they are.
//
// A type's name is stored as a byte of flags, a length and a text that starts
// with "*", in a symbol that is called after the text. All is checked before an
// edit; the flags tell the name from that of its symbol, where no such byte occurs.
func restoreTypeNames(archive []byte) {
	const longest = 4096
	mark := []byte(cell.Mark)
	for at := 0; ; at += len(mark) {
		next := bytes.Index(archive[at:], mark)
		if next < 0 {
			return
		}
		at += next
		for start := at - 1; start >= max(at-longest, 3) && archive[start] >= ' '; start-- {
			if archive[start] == '*' && restoreName(archive, start, at) {
				break
			}
		}
	}
}

// restoreName edits the name that starts at start and holds the offset within, if there is one.
func restoreName(archive []byte, start, within int) bool {
	const allFlags = 0x0f
	for header := start - 2; header < start; header++ {
		length, n := binary.Uvarint(archive[header:start])
		end := start + int(length)
		if archive[header-1] > allFlags || n != start-header || end <= within || end > len(archive) {
			continue
		}
		name := string(archive[start:end])
		if !bytes.Contains(archive, []byte("type:.namedata."+name+".")) && !bytes.Contains(archive, []byte("type:.namedata."+name+"-")) {
			continue
		}
		plain := cell.Unmark(name)
		clear(archive[header:end])
		copy(archive[header:], append(binary.AppendUvarint(nil, uint64(len(plain))), plain...))
		return true
	}
	return false
}

// restoreFunctionNames edits a plugin's table of functions, so that
// runtime.FuncForPC, logs and profiles call each by the user's name. Nothing
// is bound by these names. The table's header says where they start and end.
func restoreFunctionNames(table []byte) {
	const namesAt = 32
	start, end := le.Uint64(table[namesAt:]), le.Uint64(table[namesAt+8:])
	if start > end || end > uint64(len(table)) {
		return
	}
	for name := range bytes.SplitSeq(table[start:end], []byte{0}) {
		if bytes.Contains(name, []byte(cell.Mark)) {
			plain := cell.FunctionName(string(name))
			clear(name)
			copy(name, plain)
		}
	}
}

// joinArchives appends the object file of the second archive to the first.
func joinArchives(first, second []byte) []byte {
	// The first member is the export data, which the linker wants only once.
	var last int
	for last = range members(second) {
	}
	object := second[last:]
	// Only one object of an archive may have a fingerprint, which follows its own magic word.
	if at := bytes.Index(object, []byte("\x00go1")); at >= 0 {
		clear(object[at+fingerprintAt:][:8])
	}
	return append(first, object...)
}
