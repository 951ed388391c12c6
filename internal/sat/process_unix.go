//go:build unix

package sat

import (
	"os/exec"
	"syscall"
)

// ownProcessGroup lets a worker end everything that its solver started.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// killWorker ends the worker's process group, the worker included.
func killWorker(*exec.Cmd) { _ = syscall.Kill(-syscall.Getpid(), syscall.SIGKILL) }
