package main

import (
	"fmt"
	"io"
	"os"

	"github.com/segmentio/encoding/json"
)

// output is standard output or the file of -o. The file is opened by the first
// write, so a command that fails early leaves an old file as it was.
type output struct {
	path string
	to   io.Writer
	file *os.File
}

func (o *output) Write(data []byte) (n int, err error) {
	if o.path != "" && o.path != "-" && o.file == nil {
		if o.file, err = os.OpenFile(o.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666); err != nil {
			return 0, err
		}
		o.to = o.file
	}
	return o.to.Write(data)
}

// close also empties the file after a command that succeeded with nothing to say.
func (o *output) close(succeeded bool) error {
	if o.path == "" || o.file == nil && !succeeded {
		return nil
	}
	if _, err := o.Write(nil); err != nil || o.file == nil {
		return err
	}
	return o.file.Close()
}

func checkApart(output string, inputs []string) error {
	target, err := os.Stat(output)
	for _, input := range inputs {
		if source, sourceErr := os.Stat(input); err == nil && sourceErr == nil && os.SameFile(source, target) {
			return fmt.Errorf("%s is both input and output", input)
		}
	}
	return nil
}

// writeJSON writes one object a line.
func writeJSON[T any](w io.Writer, object T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}
