//go:build long

package system

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// ownModules gives the user a module cache of their own, which fills from a copy
// of the downloads in the present one, so that nothing needs the network.
func (u *user) ownModules() {
	cache := strings.TrimSpace(u.exits(0, u.command("go", "env", "GOMODCACHE")))
	proxy := filepath.Join(filepath.Dir(u.dir), "proxy")
	u.exits(0, u.command("cp", "-R", filepath.Join(cache, "cache/download"), proxy))
	u.exits(0, u.command("chmod", "-R", "a+rX", proxy))
	u.env = append(u.env, "GOPROXY=file://"+proxy, "GOSUMDB=off", "GOMODCACHE="+u.path("modules"), "GOFLAGS=-modcacherw")
}

func TestLongTheArchiveWorksForAnOrdinaryUser(t *testing.T) {
	want := demoOutputs(t)
	u := newUser(t)
	u.checkout()
	u.exits(0, u.command("make", "-C", "checkout", "dist"))
	if archives, _ := filepath.Glob(u.path("checkout/dist/*.tar.gz")); len(archives) != 4 {
		t.Errorf("make dist gave %v", archives)
	}
	name := "termhood-linux-" + runtime.GOARCH
	u.exits(0, u.command("tar", "-xzf", "checkout/dist/"+name+".tar.gz"))
	u.binary = u.path(name + "/termhood")
	u.ownModules()
	u.env = append(u.env, "HOME="+u.dir, "GOCACHE="+u.path("builds"))
	u.ordinary().worksAlone(want)
}

func TestLongGoInstallFromALocalRepository(t *testing.T) {
	want := demoOutputs(t)
	u := newUser(t)
	u.checkout()
	u.ownModules()
	repository := filepath.Join(filepath.Dir(u.dir), "repository")
	u.must(os.Rename(u.path("checkout"), repository))
	install := u.command("go", "install", "github.com/termhood/termhood@main")
	install.Env = append(install.Env, "GOBIN="+u.path("bin"), "GOPRIVATE=github.com/termhood", "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://github.com/termhood/termhood")
	u.exits(0, install)
	u.must(os.RemoveAll(repository))
	u.must(os.RemoveAll(u.path("modules/github.com/termhood")))
	u.binary = u.path("bin/termhood")
	if out := u.exits(0, u.termhood("version")); !strings.HasPrefix(out, "termhood v0.0.0-") {
		t.Errorf("the version does not name the commit: %s", out)
	}
	u.worksAlone(want)
}
