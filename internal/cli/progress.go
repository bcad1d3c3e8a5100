package cli

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/mattn/go-isatty"
)

const (
	progressDelay    = 2 * time.Second // a quicker run shows nothing
	progressInterval = 100 * time.Millisecond
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && (isatty.IsTerminal(f.Fd()) || isatty.IsCygwinTerminal(f.Fd()))
}

// showProgress keeps one line of a terminal up to date with what update was last
// told, from any goroutine. stop erases the line, and nothing is written after it.
func showProgress(terminal io.Writer) (update func(stage string, done, total int), stop func()) {
	var latest atomic.Value
	latest.Store("starting")
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		width := 0 // padding erases the line where an escape sequence would not
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				line := fmt.Sprint("kafkalint: ", latest.Load())
				width = max(width, len(line))
				fmt.Fprintf(terminal, "\r%-*s", width, line)
			case <-stopping:
				if width > 0 {
					fmt.Fprintf(terminal, "\r%*s\r", width, "")
				}
				return
			}
		}
	}()
	update = func(stage string, done, total int) {
		if total > 0 {
			stage = fmt.Sprintf("%s %d/%d", stage, done, total)
		}
		latest.Store(stage)
	}
	return update, func() { close(stopping); <-stopped }
}
