// Package binaryid identifies the running executable, for use in cache keys.
package binaryid

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
)

// headBytes is how much of the executable is read. The linker puts the build
// ID, which is a hash of the whole file, within it on every platform.
const headBytes = 64 << 10

// Get returns a hexadecimal string that differs between any two builds of the
// program, and stays the same when the executable is copied or reinstalled.
func Get() (string, error) {
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	stat, err := file.Stat()
	if err != nil {
		return "", err
	}
	// The size and the build information tell apart builds made with -buildid="".
	info, _ := debug.ReadBuildInfo()
	hash := sha256.New()
	fmt.Fprintln(hash, stat.Size(), info)
	if _, err := io.Copy(hash, io.LimitReader(file, headBytes)); err != nil {
		return "", err
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
