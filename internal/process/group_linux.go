package process

import "syscall"

// ownGroup starts a program in a process group of its own, and ends it if termhood is killed.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
