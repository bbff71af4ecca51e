//go:build full

package system

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func freePort(t *testing.T) int {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = l.Close() }()
	return l.Addr().(*net.TCPAddr).Port
}

// The node claims more processors than it has, because the tasks are so short
// that their time goes in waiting to be scheduled.
const slurmConf = `ClusterName=termhood
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=%[2]d
SlurmdPort=%[3]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
MailProg=/bin/true
AuthType=auth/munge
AuthInfo=socket=%[1]s/munge.socket
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/spool
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid
SlurmctldLogFile=%[1]s/slurmctld.log
SlurmdLogFile=%[1]s/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=12 RealMemory=4000
PartitionName=main Nodes=localhost Default=YES State=UP
`

// startSlurm starts a one-node Slurm on loopback, which lasts as long as the test.
func (u *user) startSlurm() {
	dir := filepath.Join(filepath.Dir(u.dir), "slurm") // its configuration cannot hold a space
	u.must(os.Mkdir(dir, 0o755))
	u.must(os.WriteFile(dir+"/munge.key", []byte(rand.Text()+rand.Text()), 0o600))
	u.must(os.WriteFile(dir+"/slurm.conf", fmt.Appendf(nil, slurmConf, dir, freePort(u.T), freePort(u.T)), 0o644))
	u.env = append(u.env, "SLURM_CONF="+dir+"/slurm.conf")
	daemon := func(program string, args ...string) {
		cmd := u.command(program, args...)
		cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 10*time.Second
		u.must(cmd.Start())
		u.Cleanup(func() { _ = cmd.Wait() })
	}
	daemon("munged", "--foreground", "--force", "--socket", dir+"/munge.socket", "--key-file", dir+"/munge.key",
		"--pid-file", dir+"/munged.pid", "--seed-file", dir+"/munged.seed")
	u.waitFor("munged", func() bool { _, err := os.Stat(dir + "/munge.socket"); return err == nil })
	daemon("slurmctld", "-D")
	daemon("slurmd", "-D", "-N", "localhost")
	u.waitFor("the node", func() bool { return u.says("sinfo", "-h", "-o", "%T") == "idle" })
}

func (u *user) says(program string, args ...string) string {
	out, _ := u.command(program, args...).Output()
	return strings.TrimSpace(string(out))
}

// jobStatus tells Snakemake of a cancelled job, which leaves no word of its own.
const jobStatus = `#!/bin/sh
case $(squeue -h -t all -j "$1" -o %T) in
COMPLETED) echo success ;;
PENDING | RUNNING | COMPLETING) echo running ;;
*) echo failed ;;
esac
`

func TestFullDemoRunsThroughSlurmAndResumesAfterACancelledJob(t *testing.T) {
	want := demoOutputs(t)
	u := newUser(t)
	u.startSlurm()
	u.write("Snakefile", u.exits(0, u.termhood("export", "snakemake", "demo", "--out", "it's {out}")))
	u.write("status", jobStatus)
	u.must(os.Chmod(u.path("status"), 0o755))
	u.env = append(u.env, "CI=true") // so that Snakemake looks at its jobs every second
	snakemake := func() *exec.Cmd {
		return u.command("snakemake", "--jobs", "12", "--rerun-incomplete", "--max-status-checks-per-second", "100", "--max-jobs-per-second", "100",
			"--cluster", "sbatch --parsable -c {threads} -o /dev/null", "--cluster-status", "./status")
	}
	first := snakemake()
	u.must(first.Start())
	u.waitFor("a job to be cancelled midway", func() bool {
		receipts, _ := os.ReadDir(u.path(".termhood-receipts"))
		jobs := strings.Fields(u.says("squeue", "-h", "-t", "running", "-o", "%i"))
		if len(receipts) < 5 || len(jobs) == 0 {
			return u.says("squeue", "-h", "-t", "cancelled") != ""
		}
		u.says("scancel", jobs[len(jobs)-1])
		time.Sleep(time.Second)
		return u.says("squeue", "-h", "-t", "cancelled") != ""
	})
	if err := first.Wait(); err == nil {
		t.Fatal("Snakemake succeeded though a job was cancelled")
	}
	if out := u.exits(0, snakemake()); !strings.Contains(out, "Submitted job") {
		t.Errorf("nothing went through Slurm:\n%s", out)
	}
	u.sameOutputs(want, "it's {out}")
	if record, _ := os.ReadFile(u.path("it's {out}/demo/run.json")); strings.Contains(string(record), `"computed": true`) {
		t.Error("the last job computed what the others should have")
	}
}
