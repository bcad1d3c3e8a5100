package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// copyOf returns a copy of the input that may be edited. It takes the whole
// repository, in which the module may have a workspace or replacements.
func (b *bench) copyOf(in input) (input, error) {
	root, within := in.dir, ""
	if prefix, err := exec.Command("git", "-C", in.dir, "rev-parse", "--show-prefix", "--show-toplevel").Output(); err == nil {
		within, root, _ = strings.Cut(strings.TrimSuffix(string(prefix), "\n"), "\n")
	}
	dir, err := b.newDir()
	if err != nil {
		return in, err
	}
	in.dir = filepath.Join(dir, within)
	return in, os.CopyFS(dir, os.DirFS(root))
}

// producerEditor returns a function that adds new code, on each call, to the first file that builds a message.
func producerEditor(in input) (func() error, error) {
	list := exec.Command("go", append([]string{"list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`}, in.patterns...)...)
	list.Dir = in.dir
	names, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("listing the files of %s: %w", in.name, err)
	}
	message := regexp.MustCompile(`\.ProducerMessage\{|\.WriteMessages\(|kgo\.\w*Record[{(]|\.TopicPartition\{`)
	for name := range strings.Lines(string(names)) {
		name = strings.TrimSpace(name)
		if src, err := os.ReadFile(name); err == nil && message.Match(src) {
			return func() error {
				src = fmt.Appendf(src, "\nfunc init() { _ = %d }\n", len(src))
				return os.WriteFile(name, src, 0o666)
			}, nil
		}
	}
	return nil, errors.New(in.name + " has no file that builds a message")
}
