package sat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Child solves in a child process, which is this very program started again
// (see worker.go). The child holds a pipe from us and ends when it closes, so
// it ends with us even if we are killed.
//
// gophersat needs a process of its own because two of its solvers corrupt each
// other through a global buffer, and because it cannot be cancelled.
type Child struct {
	// Command is a DIMACS solver and its options; the formula's file is added
	// as the last argument. If it is empty the child runs gophersat.
	Command []string
}

func (c Child) name() string {
	if len(c.Command) == 0 {
		return "gophersat"
	}
	return c.Command[0]
}

// Solve implements Solver.
func (c Child) Solve(ctx context.Context, f *Formula) (Outcome, error) {
	output, err := c.run(ctx, f)
	if ended(ctx) {
		return Outcome{}, nil
	}
	outcome, parseErr := parseOutput(output, f.Variables)
	if parseErr != nil {
		return Outcome{}, fmt.Errorf("solver %s: %w", c.name(), errors.Join(parseErr, err))
	}
	if len(c.Command) > 0 {
		outcome.Proof = nil
	}
	return outcome, nil
}

func (c Child) run(ctx context.Context, f *Formula) ([]byte, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "nofil-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "formula.cnf")
	if err := writeFile(path, f.WriteDIMACS); err != nil {
		return nil, err
	}
	var stdout, stderr bytes.Buffer
	child := exec.CommandContext(ctx, self, c.Command...)
	child.Env = append(os.Environ(), workerVariable+"="+path)
	child.Stdout, child.Stderr, child.SysProcAttr = &stdout, &stderr, ownProcessGroup()
	lifeline, err := child.StdinPipe()
	if err != nil {
		return nil, err
	}
	child.Cancel = lifeline.Close
	if err = child.Run(); stderr.Len() > 0 {
		err = fmt.Errorf("%.500s", bytes.TrimSpace(stderr.Bytes()))
	}
	return stdout.Bytes(), err
}

func writeFile(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

// parseOutput reads the format of the SAT competitions. Lines that are bare
// clauses are taken for a proof.
func parseOutput(output []byte, variables int) (Outcome, error) {
	var outcome Outcome
	model := make(Model, variables+1)
	for line := range bytes.Lines(output) {
		if line[0] == '-' || line[0] >= '0' && line[0] <= '9' {
			outcome.Proof = append(outcome.Proof, line...)
			continue
		}
		words := strings.Fields(string(line))
		switch {
		case len(words) == 2 && words[0] == "s" && words[1] == "SATISFIABLE":
			outcome.Answer, outcome.Model = Satisfiable, model
		case len(words) == 2 && words[0] == "s" && words[1] == "UNSATISFIABLE":
			outcome.Answer = Unsatisfiable
		case len(words) == 2 && words[0] == "s" && words[1] == "UNKNOWN":
			return Outcome{}, nil
		case len(words) > 0 && words[0] == "v":
			for _, word := range words[1:] {
				literal, err := strconv.Atoi(word)
				if err != nil || literal > variables || literal < -variables {
					return Outcome{}, fmt.Errorf("its model holds %.20q, which is no literal", word)
				}
				model[max(literal, -literal)] = literal > 0
			}
		}
	}
	if outcome.Answer == Unknown {
		return Outcome{}, errors.New(`it printed no line "s SATISFIABLE" or "s UNSATISFIABLE"`)
	}
	return outcome, nil
}
