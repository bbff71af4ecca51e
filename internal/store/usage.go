package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// Usage counts entries and the bytes that they take.
type Usage struct {
	Entries int
	Bytes   int64
}

// entryName matches entries and their unfinished writes. Nothing else is ever
// removed, whatever folder the store was pointed at.
var entryName = regexp.MustCompile(`^[0-9a-f]{64}(\.[0-9a-f-]{36})?$`)

// Usage measures the store.
func (s *Store) Usage() (Usage, error) {
	return s.count(func(string, fs.FileInfo) (bool, error) { return true, nil })
}

// Clean removes the entries written more than age ago, and measures them.
// Work under way is not disturbed: it computes again whatever it finds gone.
func (s *Store) Clean(age time.Duration) (Usage, error) {
	return s.count(func(path string, info fs.FileInfo) (bool, error) {
		if age > 0 && time.Since(info.ModTime()) < age {
			return false, nil
		}
		return true, os.Remove(path)
	})
}

func (s *Store) count(visit func(path string, info fs.FileInfo) (bool, error)) (Usage, error) {
	var usage Usage
	// The separator makes the walk enter a store that is a link to another disk.
	err := filepath.WalkDir(s.dir+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
		var info fs.FileInfo
		counts := err == nil && entryName.MatchString(d.Name())
		if counts {
			if info, err = d.Info(); err == nil {
				counts, err = visit(path, info)
			}
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if counts && err == nil {
			usage.Entries++
			usage.Bytes += info.Size()
		}
		return err
	})
	return usage, err
}
