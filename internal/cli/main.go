package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/kafkalint/kafkalint/analyzers"
	"github.com/kafkalint/kafkalint/internal/check"
)

// Main runs the command line args, which exclude the program's name. It returns
// the exit status: 0 if clean, 1 for findings, 2 if something was not checked.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, getenv: os.Getenv, check: check.Run, rules: analyzers.Docs}
	var err error
	if a.dir, err = os.Getwd(); err != nil {
		a.warn(fmt.Errorf("working directory: %w", err))
		return int(failed)
	}
	return int(a.run(context.Background(), args))
}
