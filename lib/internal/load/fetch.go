package load

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"golang.org/x/sync/errgroup"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/home"
	"github.com/termhood/termhood/internal/outfile"
	"github.com/termhood/termhood/internal/progress"
)

const (
	mirrorVariable = "TERMHOOD_DATA_MIRROR"
	publicAddress  = "https://raw.githubusercontent.com"
	tries          = 4
	parallel       = 4
	longestWait    = 60 // seconds that a server may ask us to wait
)

// Folder returns the folder that holds the fetched files. It is laid out as a
// mirror is, so a copy of it serves as one.
func Folder() (string, error) {
	home, err := home.Dir()
	return filepath.Join(home, "data"), err
}

// Fetch puts all the files of a built-in source under [Folder], unless they are
// there and intact. The sample needs no files, but is written out to be looked at.
// For a path, Fetch does nothing.
func Fetch(ctx context.Context, source string) error {
	s, ok := resolve(source)
	if !ok {
		return nil
	}
	f, err := newFetcher()
	if err != nil {
		return err
	}
	if s.Name == sampleName {
		return writeSample(filepath.Join(f.folder, sampleName))
	}
	return f.fetch(ctx, s.Info, s.files())
}

// Fetched reports whether a built-in source can be read without a download. It
// looks at the files' sizes only.
func Fetched(source string) bool {
	s, ok := resolve(source)
	folder, err := Folder()
	for _, f := range s.files() {
		info, statErr := os.Stat(filepath.Join(folder, f.path))
		ok = ok && err == nil && statErr == nil && info.Size() == f.size
	}
	return ok
}

// A fetcher copies files into a folder, and keeps only those whose checksum is right.
type fetcher struct {
	folder string
	public string // the address under which each file's origin is found
	mirror string // a folder or URL to use in its place, if any
	// stall is how long a server may be silent, and pause the first wait between tries.
	stall, pause time.Duration
}

func newFetcher() (fetcher, error) {
	folder, err := Folder()
	return fetcher{folder, publicAddress, strings.TrimSpace(os.Getenv(mirrorVariable)), 15 * time.Second, 500 * time.Millisecond}, err
}

// turn lets one fetch run at a time, so that tasks that need one file download it once.
var turn = make(chan struct{}, 1)

func (f fetcher) fetch(ctx context.Context, info Info, files []file) error {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	var missing []file
	var size int64
	for _, want := range files {
		sum, err := hash(ctx, func() (io.ReadCloser, error) { return os.Open(filepath.Join(f.folder, want.path)) })
		if err != nil || sum != want.sha256 {
			missing, size = append(missing, want), size+want.size
		}
	}
	if len(missing) == 0 {
		return nil
	}
	bar := progress.Start(ctx, fmt.Sprintf("fetching %s (%s)", info.Name, info.Licence), size)
	defer bar.Done()
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(parallel)
	for _, want := range missing {
		group.Go(fault.Guard(func() error { return f.download(inner, want, bar) }))
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return ctx.Err()
}

// address returns the URL of a file, or its path in a mirror that is a folder.
func (f fetcher) address(want file) (address string, remote bool) {
	base, path := f.mirror, want.path
	if base == "" {
		base, path = f.public, want.origin
	}
	u, err := url.Parse(base)
	switch {
	case err == nil && (u.Scheme == "http" || u.Scheme == "https"):
		u.Path, u.RawPath = strings.TrimSuffix(u.Path, "/")+"/"+path, ""
		return u.String(), true
	case err == nil && u.Scheme == "file":
		base = u.Path
	}
	return filepath.Join(base, path), false
}

func (f fetcher) download(ctx context.Context, want file, bar progress.Bar) error {
	address, remote := f.address(want)
	counter := &counter{bar: bar}
	var failure error // the source's, as opposed to the disk's
	wait := backoff.NewExponentialBackOff()
	wait.InitialInterval, wait.Multiplier = f.pause, 2
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		failure = nil
		err := outfile.Write(filepath.Join(f.folder, want.path), func(w io.Writer) error {
			disk := &counted{to: w, counter: counter}
			err := f.copy(ctx, disk, address, remote, want)
			if disk.err == nil {
				failure = err
			}
			return err
		})
		if failure != nil && remote {
			return struct{}{}, failure
		}
		return struct{}{}, backoff.Permanent(err)
	}, backoff.WithBackOff(wait), backoff.WithMaxTries(tries))
	if failure == nil || ctx.Err() != nil {
		return err
	}
	return f.explain(want, address, failure)
}

func (f fetcher) explain(want file, address string, failure error) error {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		address = u.Redacted()
	}
	if request, ok := errors.AsType[*url.Error](failure); ok {
		failure = request.Err
	}
	if missing, ok := errors.AsType[*os.PathError](failure); ok {
		failure = missing.Err
	}
	advice := "To use a mirror, set " + mirrorVariable + " to a folder or URL"
	if f.mirror != "" {
		advice = "The mirror comes from " + mirrorVariable + ": unset it to use the public address, or set it to a folder or URL"
	}
	return fmt.Errorf("cannot fetch %s from %s: %w\n%s that holds %s (%d bytes, SHA-256 %s)", want.path, address, failure, advice, want.path, want.size, want.sha256)
}

// copy writes the file to w, and fails unless it was exactly the pinned bytes.
func (f fetcher) copy(ctx context.Context, w io.Writer, address string, remote bool, want file) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(f.stall, func() { cancel(fmt.Errorf("the server stalled: it sent nothing for %v", f.stall)) })
	defer watchdog.Stop()
	body, err := open(ctx, address, remote)
	if err != nil {
		return causeOr(ctx, err)
	}
	defer func() { _ = body.Close() }()
	sum := sha256.New()
	n, err := io.Copy(io.MultiWriter(w, sum, alive{watchdog, f.stall}), io.LimitReader(body, want.size+1))
	switch got := fmt.Sprintf("%x", sum.Sum(nil)); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the connection was cut after %d bytes", n)
	case err != nil:
		return causeOr(ctx, err)
	case n > want.size:
		return backoff.Permanent(errors.New("it is longer than the pinned file, so its checksum cannot match"))
	case got != want.sha256:
		return fmt.Errorf("its checksum is wrong: %d bytes came, with SHA-256 %s", n, got)
	}
	return nil
}

func causeOr(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func open(ctx context.Context, address string, remote bool) (io.ReadCloser, error) {
	if !remote {
		return os.Open(address)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	// Some servers label a .gz file as encoded, which Go would otherwise unpack.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	err = fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	switch seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")); {
	case response.StatusCode < 500 && response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusRequestTimeout:
		return nil, backoff.Permanent(err)
	case seconds > longestWait:
		return nil, backoff.Permanent(fmt.Errorf("%w, and asks to wait %d s", err, seconds))
	case seconds > 0:
		return nil, fmt.Errorf("%w (%w)", err, backoff.RetryAfter(seconds))
	}
	return nil, err
}

// alive postpones a watchdog at each write.
type alive struct {
	watchdog *time.Timer
	stall    time.Duration
}

func (a alive) Write(p []byte) (int, error) {
	a.watchdog.Reset(a.stall)
	return len(p), nil
}

// A counter moves a bar by the furthest that any try has come.
type counter struct {
	bar      progress.Bar
	furthest int64
}

// A counted writer reports one try's progress, and remembers whether writing failed.
type counted struct {
	*counter
	to      io.Writer
	written int64
	err     error
}

func (c *counted) Write(p []byte) (n int, err error) {
	n, c.err = c.to.Write(p)
	if c.written += int64(n); c.written > c.furthest {
		c.bar.Add(c.written - c.furthest)
		c.furthest = c.written
	}
	return n, c.err
}
