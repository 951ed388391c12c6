//go:build !unix

package sat

import (
	"os"
	"os/exec"
	"syscall"
)

func ownProcessGroup() *syscall.SysProcAttr { return nil }

// killWorker ends the worker and its solver.
func killWorker(external *exec.Cmd) {
	if external != nil {
		_ = external.Process.Kill()
	}
	os.Exit(0)
}
