package outfile

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
)

// Stdout is the path that stands for standard output, which may be redirected to a file.
const Stdout = "/dev/stdout"

// Check refuses an output that is one of the call's inputs, that the call would
// read next time, or that is another of the outputs. It sees through links and
// redirections. [Guard] calls it on the files that were saved; call it also
// before the work, with the outputs that are known by then.
func (c Call) Check(ctx context.Context, outputs ...string) error {
	if len(outputs) == 0 {
		return nil
	}
	read := findInputs(ctx, c.Inputs)
	taken := map[place]string{}
	for _, output := range outputs {
		info, err := os.Stat(output)
		if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			continue // A terminal, a pipe or /dev/null holds nothing to lose.
		}
		target := resolve(output)
		if err := read.check(output, target); err != nil {
			return err
		}
		at := placeOf(target)
		if err == nil {
			at = identify(info)
		}
		if other, ok := taken[at]; ok {
			return fault.Inputf("%s and %s are the same file, so one output would replace the other; name another file", called(other), called(output))
		}
		taken[at] = output
	}
	return nil
}

// called names a path in a message.
func called(path string) string {
	switch path {
	case Stdout:
		return "the standard output"
	case textfile.Stdin:
		return "the standard input"
	}
	return path
}

// A place identifies a file however it is named: by its device and inode or,
// if it does not exist yet, by its resolved path.
type place struct {
	device, inode uint64
	path          string
}

func identify(info fs.FileInfo) place {
	stat := info.Sys().(*syscall.Stat_t)
	return place{device: uint64(stat.Dev), inode: stat.Ino} //nolint:unconvert // Dev is narrower on macOS.
}

func placeOf(resolved string) place {
	if info, err := os.Stat(resolved); err == nil {
		return identify(info)
	}
	return place{path: resolved}
}

// inputs maps the places that a call reads to the inputs that lead there.
type inputs struct {
	files   map[place]string
	folders map[place]string
	// companions are the other files of a standoff document of which one file is named.
	companions map[place]string
}

// findInputs lists what the paths lead to. It passes over what it cannot read,
// which the reader will report.
func findInputs(ctx context.Context, paths []string) inputs {
	in := inputs{map[place]string{}, map[place]string{}, map[place]string{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == textfile.Stdin {
			info, err = os.Stdin.Stat()
		}
		switch {
		case err != nil:
		case info.IsDir():
			in.addFolder(ctx, path, info)
		default:
			in.files[identify(info)] = path
			for _, companion := range textfile.PossibleCompanions(path) {
				in.companions[placeOf(resolve(companion))] = path
			}
		}
	}
	return in
}

// addFolder adds a folder with the files and folders that it holds or links to.
func (in inputs) addFolder(ctx context.Context, folder string, info fs.FileInfo) {
	in.folders[identify(info)] = folder
	files, _ := textfile.Stored(ctx, folder)
	seen := map[string]bool{}
	for _, f := range files {
		in.files[placeOf(f.Name)] = f.Name
		if parent := filepath.Dir(f.Name); !seen[parent] {
			seen[parent], in.folders[placeOf(parent)] = true, folder
		}
	}
}

// check refuses an output, whose resolved path is target, if the call reads it or would read it.
func (in inputs) check(output, target string) error {
	at := placeOf(target)
	if info, err := os.Stat(output); err == nil {
		at = identify(info)
	}
	if input, ok := in.files[at]; ok {
		if filepath.Clean(input) == filepath.Clean(output) {
			return fault.Inputf("%s is an input, and writing to it would lose it; name another file", called(output))
		}
		return fault.Inputf("%s is an input (%s), and writing to it would lose it; name another file", called(output), called(input))
	}
	if input, ok := in.companions[at]; ok {
		return fault.Inputf("%s belongs to the input %s, and is read with it; write to another folder", called(output), input)
	}
	if _, ok := in.folders[at]; ok {
		return fault.Inputf("%s holds the input, which the output would replace or join; name another folder", output)
	}
	// Readers pass over hidden files and folders, so the search ends at one.
	for path := target; path != filepath.Dir(path) && !textfile.Hidden(filepath.Base(path)); path = filepath.Dir(path) {
		if folder, ok := in.folders[placeOf(filepath.Dir(path))]; ok {
			return fault.Inputf("%s lies in the input folder %s, so it would be read as input next time; write it outside that folder", called(output), folder)
		}
	}
	return nil
}

// resolve returns the absolute path of the file that writing to path would
// change, with every link followed, even one to a file that does not exist yet.
func resolve(path string) string {
	const mostLinks = 40 // A longer chain is a loop.
	if dir, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = dir + "/" + path // Join would take "link/.." for the current folder.
	}
	done, rest := "/", strings.Split(path, "/")
	for links := 0; len(rest) > 0; {
		next := filepath.Join(done, rest[0])
		link, err := os.Readlink(next)
		if rest = rest[1:]; err != nil || links == mostLinks {
			done = next
			continue
		}
		if links++; filepath.IsAbs(link) {
			done = "/"
		}
		rest = append(strings.Split(link, "/"), rest...)
	}
	return done
}

// nearestFolder returns the closest folder above a resolved path that exists.
func nearestFolder(path string) string {
	for {
		path = filepath.Dir(path)
		if _, err := os.Stat(path); err == nil || path == filepath.Dir(path) {
			return path
		}
	}
}
