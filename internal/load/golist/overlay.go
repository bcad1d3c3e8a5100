package golist

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// Overlay maps the names of files to those that are read in their place, or to "" if they count as deleted. All are absolute.
type Overlay map[string]string

// overlayFile is the format of the file that the go command's -overlay flag names.
type overlayFile struct{ Replace map[string]string }

// ReadOverlay returns the overlay that GOFLAGS asks for, or nil. Its paths are relative to dir.
func ReadOverlay(dir string) (Overlay, error) {
	name := overlayIn(os.Getenv("GOFLAGS"))
	if name == "" {
		return nil, nil
	}
	var file overlayFile
	data, err := os.ReadFile(checkout.Absolute(dir, name))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read -overlay=%s, which is in GOFLAGS: %w", name, err)
	}
	overlay := Overlay{}
	for from, to := range file.Replace {
		if to != "" {
			to = checkout.Absolute(dir, to)
		}
		overlay[checkout.Absolute(dir, from)] = to
	}
	return overlay, nil
}

func overlayIn(flags string) (name string) {
	for flag := range strings.FieldsSeq(flags) {
		if value, ok := strings.CutPrefix(strings.TrimLeft(flag, `-'"`), "overlay="); ok {
			name = strings.TrimRight(value, `'"`)
		}
	}
	return name
}

// write puts the overlay in a temporary file. The user's own will not do, since go list runs in each module's directory.
func (o Overlay) write() (name string, err error) {
	file, err := os.CreateTemp("", "kafkalint-overlay-*.json")
	if err != nil {
		return "", fmt.Errorf("cannot pass on the overlay: %w", err)
	}
	return file.Name(), errors.Join(json.NewEncoder(file).Encode(overlayFile{o}), file.Close())
}
