package load

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/termhood/termhood/internal/testenv"
)

const content = "the pinned bytes"

var wanted = []file{{"set/a+b.txt", int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content))), "owner/repo/commit/a#b.txt"}}

func good(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) }

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func cut(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	fmt.Fprint(w, content[:5])
}

func stall(w http.ResponseWriter, r *http.Request) {
	cut(w, r)
	w.(http.Flusher).Flush()
	<-r.Context().Done()
}

// serve returns a fetcher whose public address is a loopback server. That gives
// the answers in turn, and then repeats the last.
func serve(t *testing.T, answers ...http.HandlerFunc) (fetcher, *atomic.Int32) {
	requests := &atomic.Int32{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answers[min(int(requests.Add(1)), len(answers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return fetcher{folder: t.TempDir(), public: server.URL, stall: time.Minute, pause: time.Millisecond}, requests
}

// kept returns the contents of all that the fetcher left, temporary files included.
func kept(f fetcher) string {
	entries, _ := os.ReadDir(filepath.Join(f.folder, "set"))
	var all []string
	for _, e := range entries {
		data, _ := os.ReadFile(filepath.Join(f.folder, "set", e.Name()))
		all = append(all, e.Name()+": "+string(data))
	}
	return strings.Join(all, "\n")
}

func TestFaultsThatPassAreRetried(t *testing.T) {
	for name, fault := range map[string]http.HandlerFunc{
		"cut": cut, "stall": stall, "429": status(429), "500": status(500),
		"redirect":    func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/moved", http.StatusFound) },
		"wrong bytes": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, strings.ToUpper(content)) },
	} {
		f, requests := serve(t, fault, good)
		if name == "stall" {
			f.stall = 500 * time.Millisecond
		}
		if err := f.fetch(t.Context(), Info{}, wanted); err != nil || kept(f) != "a+b.txt: "+content || requests.Load() < 2 {
			t.Errorf("%s: error %v after %d requests, kept %q", name, err, requests.Load(), kept(f))
		}
	}
}

func TestFaultsThatLastKeepNothing(t *testing.T) {
	for _, c := range []struct {
		answer   http.HandlerFunc
		requests int32
		cause    string
	}{
		{status(404), 1, "404 Not Found"},
		{status(500), tries, "500 Internal Server Error"},
		{cut, tries, "cut after 5 bytes"},
		{stall, 0, "stalled"},
		{func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, 0, "stalled"},
		{func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "other") }, tries, "checksum is wrong"},
		{func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/again", http.StatusFound) }, 10 * tries, "redirects"},
		{func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}, 1, "asks to wait 3600 s"},
		{func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = io.WriteString(w, content)
			}
		}, 1, "longer than the pinned file"},
	} {
		f, requests := serve(t, c.answer)
		if c.cause == "stalled" {
			f.stall = 20 * time.Millisecond
		}
		err := f.fetch(t.Context(), Info{}, wanted)
		for _, part := range []string{c.cause, "set/a+b.txt", f.public + "/owner/repo/commit/a%23b.txt", mirrorVariable} {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%v does not say %q", err, part)
			}
		}
		if kept(f) != "" || c.requests > 0 && requests.Load() != c.requests {
			t.Errorf("%s: %d requests, kept %q", c.cause, requests.Load(), kept(f))
		}
	}
}

func TestOnlyADamagedFileIsFetchedAgain(t *testing.T) {
	f, requests := serve(t, good)
	for i, want := range []int32{1, 1, 2} {
		if i == 2 {
			if err := os.WriteFile(filepath.Join(f.folder, wanted[0].path), []byte(strings.ToUpper(content)), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if err := f.fetch(t.Context(), Info{}, wanted); err != nil || requests.Load() != want || kept(f) != "a+b.txt: "+content {
			t.Fatalf("fetch %d: error %v, %d requests, kept %q", i, err, requests.Load(), kept(f))
		}
	}
}

func TestMirrorsReplaceThePublicAddress(t *testing.T) {
	folder := testenv.Folder(t, "good/"+wanted[0].path, content, "bad/"+wanted[0].path, "other")
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	for mirror, cause := range map[string]string{
		folder + "/good": "", "file://" + folder + "/good": "", server.URL + "/good/": "",
		folder + "/bad": "checksum is wrong", folder + "/none": "no such file", strings.Replace(server.URL, "//", "//user:secret@", 1): "404",
	} {
		f, requests := serve(t, good)
		f.mirror = mirror
		err := f.fetch(t.Context(), Info{}, wanted)
		message := fmt.Sprint(err)
		if (err == nil) != (cause == "") || (kept(f) == "") == (err == nil) || !strings.Contains(message, cause) || strings.Contains(message, "secret") || requests.Load() > 0 {
			t.Errorf("%s: error %v, kept %q, %d public requests", mirror, err, kept(f), requests.Load())
		}
	}
}

func TestAnInterruptEndsADownload(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f, _ := serve(t, func(w http.ResponseWriter, r *http.Request) { cancel(); stall(w, r) })
	if err := f.fetch(ctx, Info{}, wanted); !errors.Is(err, context.Canceled) || kept(f) != "" {
		t.Errorf("error %v, kept %q", err, kept(f))
	}
}

func TestAFolderThatCannotBeWrittenIsNotBlamedOnTheServer(t *testing.T) {
	f, _ := serve(t, good)
	f.folder = testenv.Folder(t, "set", "a file in the folder's place")
	if err := f.fetch(t.Context(), Info{}, wanted); err == nil || !strings.HasPrefix(err.Error(), "cannot write") {
		t.Errorf("got %v", err)
	}
}
