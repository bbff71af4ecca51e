package outfile

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/termhood/termhood/internal/fault"
)

// A Digest is the SHA-256 of a file's content, in hexadecimal.
type Digest string

// DigestOf hashes a file's content.
func DigestOf(data []byte) Digest { return Digest(fmt.Sprintf("%x", sha256.Sum256(data))) }

func digestOfSum(sum hash.Hash) Digest { return Digest(fmt.Sprintf("%x", sum.Sum(nil))) }

// A Replacement is an editable file that a call is about to replace or remove.
type Replacement struct {
	Path string
	// Written holds the digests of what termhood is known to have written there.
	Written []Digest
	// New is the digest of the new content, if that is known. Replacing a file by its equal loses nothing.
	New Digest
}

// losesWork reports whether the file holds something that termhood did not write.
func (r Replacement) losesWork() bool {
	f, err := os.Open(r.Path)
	if err != nil {
		return errors.Is(err, fs.ErrPermission)
	}
	defer func() { _ = f.Close() }() // It was only read.
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return err != nil || digestOfSum(sum) != r.New && !slices.Contains(r.Written, digestOfSum(sum))
}

// CheckEdits refuses to replace files that may hold a person's work, unless the call is forced.
func (c Call) CheckEdits(replacements []Replacement) error {
	const listed = 20
	if c.Force {
		return nil
	}
	var edited []string
	for _, r := range replacements {
		if r.losesWork() {
			edited = append(edited, r.Path)
		}
	}
	switch n := len(edited); {
	case n == 0:
		return nil
	case n == 1:
		return c.Refuse(edited[0] + " was edited, or termhood did not write it")
	case n > listed:
		edited = append(edited[:listed], fmt.Sprintf("and %d more", n-listed))
	}
	return c.Refuse("these files were edited, or termhood did not write them: " + strings.Join(edited, ", "))
}

// Refuse returns the error for a call that would lose work, with the ways out.
func (c Call) Refuse(cause string) error {
	if c.ForceName == "" {
		return fault.Inputf("%s. Nothing was written: move that work away, or write elsewhere", cause)
	}
	return fault.Inputf("%s. Nothing was written: write elsewhere, or replace that work with %s", cause, c.ForceName)
}

// ledgerName is the hidden file in which a folder keeps the digests of the
// editable files that termhood wrote there. It moves with the folder.
const ledgerName = ".termhood-written.json"

// A ledger is the content of that file.
type ledger struct {
	Version int               `json:"version"`
	Files   map[string]Digest `json:"files"` // by name within the folder
}

const ledgerVersion = 1

// Written returns what a folder's ledger lists. A ledger that cannot be read
// lists nothing, so that its files are taken to be a person's.
func Written(dir string) map[string]Digest {
	var l ledger
	data, err := os.ReadFile(filepath.Join(dir, ledgerName))
	if err != nil || json.Unmarshal(data, &l) != nil || l.Version != ledgerVersion || l.Files == nil {
		return map[string]Digest{}
	}
	return l.Files
}

// SetWritten replaces a folder's ledger, or removes it if there are no files.
// The caller holds the folder's [Lock].
func SetWritten(dir string, files map[string]Digest) error {
	path := filepath.Join(dir, ledgerName)
	// The old one is removed first in case it is a link, which Write would follow.
	if info, err := os.Lstat(path); err == nil && (len(files) == 0 || !info.Mode().IsRegular()) {
		if err := os.Remove(path); err != nil {
			return Explain(path, err)
		}
	}
	if len(files) == 0 {
		return nil
	}
	return Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(ledger{ledgerVersion, files})
	})
}

// Lock makes the processes that write into one folder take turns. Where the
// file system has no locks it does nothing: a race then costs only a refusal.
func Lock(dir string) (unlock func()) {
	f, err := os.Open(dir)
	if err != nil {
		return func() {}
	}
	for errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX), syscall.EINTR) {
		continue
	}
	return func() { _ = f.Close() }
}

// ledgers holds, by folder, the ledgers that a call has read and its changes to them.
type ledgers map[string]*ledgerChanges

type ledgerChanges struct{ before, added map[string]Digest }

func (l ledgers) of(dir string) *ledgerChanges {
	if l[dir] == nil {
		l[dir] = &ledgerChanges{Written(dir), map[string]Digest{}}
	}
	return l[dir]
}

// written returns what termhood last wrote at a resolved path.
func (l ledgers) written(path string) []Digest {
	return []Digest{l.of(filepath.Dir(path)).before[filepath.Base(path)]}
}

func (l ledgers) note(path string, digest Digest) {
	l.of(filepath.Dir(path)).added[filepath.Base(path)] = digest
}

// save adds the changes to the ledgers as they are now, since other calls may have written meanwhile.
func (l ledgers) save() (err error) {
	for dir, changes := range l {
		unlock := Lock(dir)
		files := Written(dir)
		maps.Copy(files, changes.added)
		err = errors.Join(err, SetWritten(dir, files))
		unlock()
	}
	return err
}
