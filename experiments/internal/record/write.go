package record

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/termhood/termhood/experiments/internal/steps"
	"github.com/termhood/termhood/internal/outfile"
)

// stagingPrefix starts the name of the folder in which a process writes outputs
// before they take their places. Its process id follows.
const stagingPrefix = ".writing-"

// Write puts the files and the record into dir, unless that would lose something
// of the user's. Nothing there changes until all are written out, so a full disk
// leaves the last run as it was.
//
// Outputs of the last run that this one does not make are removed, unless this
// one is partial: then they stay, and are listed in Left.
func (r *Run) Write(ctx context.Context, call outfile.Call, dir string, files []steps.File) error {
	defer outfile.Lock(dir)()
	r.Outputs = map[string]Digest{}
	for _, f := range files {
		r.Outputs[f.Name] = outfile.DigestOf(f.Data)
	}
	last, _ := Read(dir) // Without a record there is nothing to remove.
	outdated := r.supersede(last)
	touched := maps.Clone(r.Outputs)
	for _, name := range outdated {
		touched[name] = ""
	}
	if err := r.check(ctx, call, dir, last, touched); err != nil {
		return err
	}

	data, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	files = append(slices.Clip(files), steps.File{Name: fileName, Data: append(data, '\n')})
	return outfile.Explain(dir, r.publish(dir, files, outdated))
}

// supersede returns the last run's files that are to be removed. A partial run keeps them instead.
func (r *Run) supersede(last *Run) (outdated []string) {
	if last == nil {
		return nil
	}
	outdated = slices.DeleteFunc(last.files(), func(name string) bool { return r.Outputs[name] != "" })
	if r.Only == nil {
		return outdated
	}
	r.Left, r.LeftDigests = outdated, map[string]Digest{}
	for _, name := range outdated {
		r.LeftDigests[name] = last.digest(name)
	}
	return nil
}

// Prepare makes the folder of a run, so that one that must not or cannot be
// written is found before any work. It reads only Name, Spec, Inputs and Only.
func (r *Run) Prepare(ctx context.Context, call outfile.Call, dir string) error {
	if err := r.checkEarly(ctx, call, dir); err != nil {
		return err
	}
	staging, err := stage(dir)
	if err == nil {
		err = os.Remove(staging)
	}
	return outfile.Explain(dir, err)
}

// stage makes the hidden folder in which the outputs wait, and removes any that a killed run left.
func stage(dir string) (string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		pid := 0
		if _, err := fmt.Sscanf(entry.Name(), stagingPrefix+"%d-", &pid); err == nil && pid > 0 && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	return os.MkdirTemp(dir, fmt.Sprint(stagingPrefix, os.Getpid(), "-"))
}

// publish writes the files under hidden names, and then moves them to their places, the record last.
func (r *Run) publish(dir string, files []steps.File, outdated []string) error {
	staging, err := stage(dir)
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	// The root keeps a link inside the folder from leading a write out of it.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	files = slices.DeleteFunc(files, func(f steps.File) bool {
		present, err := root.ReadFile(f.Name)
		return err == nil && bytes.Equal(present, f.Data)
	})
	staged := func(i int) string { return filepath.Join(filepath.Base(staging), fmt.Sprint(i)) }
	for i, f := range files {
		if err := errors.Join(root.MkdirAll(filepath.Dir(f.Name), 0o777), writeSynced(root, staged(i), f.Data)); err != nil {
			return err
		}
	}
	// Until the record is in place, the ledger says that the new files are termhood's.
	if err := outfile.SetWritten(dir, r.Outputs); err != nil {
		return err
	}
	for _, name := range outdated {
		if root.Remove(name) == nil {
			_ = root.Remove(filepath.Dir(name)) // which succeeds once it is empty
		}
	}
	for i, f := range files {
		if err := errors.Join(root.MkdirAll(filepath.Dir(f.Name), 0o777), root.Rename(staged(i), f.Name)); err != nil {
			return err
		}
	}
	return outfile.SetWritten(dir, nil)
}

func writeSynced(root *os.Root, name string, data []byte) error {
	f, err := root.Create(name)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Sync(), f.Close())
}
