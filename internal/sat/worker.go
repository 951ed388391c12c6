package sat

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/crillab/gophersat/solver"
)

// workerVariable holds the formula's path in the environment of a Child.
const workerVariable = "NOFIL_SAT_WORKER"

// init turns the process into a worker before any main runs. That way every
// program that imports the library can check proofs, with nothing to install.
func init() {
	path := os.Getenv(workerVariable)
	if path == "" {
		return
	}
	if err := errors.Join(os.Unsetenv(workerVariable), work(path, os.Args[1:])); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func work(path string, command []string) error {
	var external *exec.Cmd
	if len(command) > 0 {
		external = exec.Command(command[0], append(command[1:], path)...)
		external.Stdout, external.Stderr = os.Stdout, os.Stderr
		if err := external.Start(); err != nil {
			return err
		}
	}
	leave := func() {
		// The parent may be dead, and unable to clean up.
		_, _ = os.Remove(path), os.Remove(filepath.Dir(path))
		killWorker(external)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		leave()
	}()
	if external == nil {
		return runGophersat(path)
	}
	_ = external.Wait() // solvers answer with exit codes 10 and 20
	leave()
	return nil
}

func runGophersat(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	problem, err := solver.ParseCNF(file)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	s := solver.New(problem)
	s.Certified, s.CertChan = true, make(chan string, 1024)
	var status solver.Status
	go func() {
		status = s.Solve()
		close(s.CertChan)
	}()
	for lemma := range s.CertChan {
		fmt.Fprintln(out, lemma)
	}
	switch status {
	case solver.Unsat:
		// A refutation found while parsing emits no lines at all.
		fmt.Fprint(out, "0\ns UNSATISFIABLE\n")
	case solver.Sat:
		fmt.Fprint(out, "s SATISFIABLE\nv")
		for i, value := range s.Model() {
			if value {
				fmt.Fprint(out, " ", i+1)
			}
		}
		fmt.Fprintln(out, " 0")
	}
	return out.Flush()
}
