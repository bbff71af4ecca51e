package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/termhood/termhood/kernel/internal/engine/build"
)

// sessionModule is a path that no user's module has.
const sessionModule = "termhood.invalid/notebook"

// A requirements is the go.mod and go.sum of a session, which start as those of
// termhood and of the module beside the notebook.
type requirements struct {
	file     *modfile.File
	versions map[string]string
	sums     []byte
}

// writeModule makes dir the module in which a session's imports are resolved.
func writeModule(dir, source, notebookDir, goVersion string) error {
	r := &requirements{file: new(modfile.File), versions: map[string]string{}}
	if err := errors.Join(r.file.AddModuleStmt(sessionModule), r.file.AddGoStmt(goVersion), r.add(source)); err != nil {
		return err
	}
	if notebookDir != "" {
		if err := r.add(notebookDir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for path, version := range r.versions {
		r.file.AddNewRequire(path, version, false)
	}
	r.file.SortBlocks()
	text, err := r.file.Format()
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "go.mod"), text, 0o666), os.WriteFile(filepath.Join(dir, "go.sum"), r.sums, 0o666))
}

// add takes in the module in dir with its requirements, exclusions and
// replacements. Termhood is added first, and nothing replaces it afterwards.
func (r *requirements) add(dir string) error {
	name := filepath.Join(dir, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	given, err := modfile.Parse(name, text, nil)
	if err != nil {
		return err
	}
	if given.Module == nil {
		return fmt.Errorf("%s has no module line", name)
	}
	own := given.Module.Mod.Path
	if own == build.Module && r.versions[own] != "" {
		return nil
	}
	for _, need := range given.Require {
		if need.Mod.Path != build.Module && semver.Compare(need.Mod.Version, r.versions[need.Mod.Path]) > 0 {
			r.versions[need.Mod.Path] = need.Mod.Version
		}
	}
	for _, excluded := range given.Exclude {
		err = errors.Join(err, r.file.AddExclude(excluded.Mod.Path, excluded.Mod.Version))
	}
	for _, replace := range given.Replace {
		if replace.New.Version == "" && !filepath.IsAbs(replace.New.Path) {
			replace.New.Path = filepath.Join(dir, replace.New.Path)
		}
		if replace.Old.Path != build.Module {
			err = errors.Join(err, r.file.AddReplace(replace.Old.Path, replace.Old.Version, replace.New.Path, replace.New.Version))
		}
	}
	r.versions[own] = "v0.0.0"
	if _, major, _ := module.SplitPathVersion(own); major != "" {
		r.versions[own] = module.PathMajorPrefix(major) + ".0.0"
	}
	sums, _ := os.ReadFile(filepath.Join(dir, "go.sum"))
	r.sums = append(append(r.sums, sums...), '\n')
	return errors.Join(err, r.file.AddReplace(own, "", dir, ""))
}
