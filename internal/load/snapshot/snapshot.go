// Package snapshot hashes the files that a user can edit, and notices when one
// changes during a run, whose results must then stay out of the cache.
package snapshot

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kafkalint/kafkalint/internal/load/abridge"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/load/store"
)

// Files remembers each file as it was first seen. It is safe for concurrent use.
type Files struct {
	start   time.Time
	overlay map[string]string
	digests parallel.Memo[string, Digest]
	dirs    parallel.Memo[string, Dir]
	changed atomic.Bool
}

// Digest stands for the content of a file. It is zero if the file cannot be read.
type Digest struct {
	Content store.Key
	Header  store.Key // of the part that the go command reads
}

// Dir stands for the Go files of a directory, as far as the go command reads them.
type Dir struct {
	Headers store.Key
	Files   []string // absolute
}

// New begins a snapshot. The overlay maps the names of files to those that are read in their place.
func New(overlay map[string]string) *Files { return &Files{start: time.Now(), overlay: overlay} }

// buffers are reused because most of what is read is dropped at once, and a large program's dependencies have hundreds of megabytes.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (f *Files) read(name string, use func([]byte, error)) {
	file, err := os.Open(cmp.Or(f.overlay[name], name))
	if err != nil {
		use([]byte{}, err)
		return
	}
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	_, err = buffer.ReadFrom(file)
	file.Close()
	use(buffer.Bytes(), err)
}

// Digest returns the digest of the named file.
func (f *Files) Digest(name string) Digest {
	return f.digests.Get(name, func() (digest Digest) {
		f.read(name, func(data []byte, err error) {
			if err == nil {
				digest = digestOf(data)
			}
		})
		return digest
	})
}

func digestOf(data []byte) Digest {
	return Digest{sha256.Sum256(data), sha256.Sum256(abridge.Header(data))}
}

// Lend calls use with the content of a file, which it must not keep. A watched file is checked against its digest.
func (f *Files) Lend(name string, watched bool, use func([]byte, error)) {
	f.read(name, func(data []byte, err error) {
		if err != nil {
			f.changed.Store(true)
		} else if watched {
			first := false
			digest := f.digests.Get(name, func() Digest { first = true; return digestOf(data) })
			if !first && digest.Content != sha256.Sum256(data) {
				f.changed.Store(true)
			}
		}
		use(data, err)
	})
}

// Dir returns the digest of a directory.
func (f *Files) Dir(dir string) Dir {
	return f.dirs.Get(dir, func() Dir {
		entries, _ := os.ReadDir(dir)
		var names, parts []string
		for _, entry := range entries {
			if IsGoFile(entry) {
				name := filepath.Join(dir, entry.Name())
				names, parts = append(names, name), append(parts, entry.Name(), f.Digest(name).Header.Part())
			}
		}
		return Dir{store.KeyOf(parts...), names}
	})
}

// Changed reports whether Lend has failed, or has seen a file differ from its digest.
func (f *Files) Changed() bool { return f.changed.Load() }

// How far the date of a file can lag behind the clock.
const (
	fineTick   = 20 * time.Millisecond // more than a tick of the kernel's timer
	coarseTick = 2 * time.Second       // on a file system that keeps no fractions of a second, such as FAT
)

// Touched reports whether a file or directory may have changed since the
// snapshot began, allowing for how coarse the file system's clock is.
func (f *Files) Touched(name string) bool {
	stat, err := os.Stat(name)
	if err != nil {
		return f.Digest(name) != Digest{}
	}
	tick := fineTick
	if stat.ModTime().Nanosecond() == 0 {
		tick = coarseTick
	}
	return stat.ModTime().Add(tick).After(f.start)
}

// Settle waits until files that were just written are old enough for a run to cache what it makes of them.
func Settle() { time.Sleep(fineTick) }

// IsGoFile reports whether the go command would look at the entry as Go source.
func IsGoFile(entry os.DirEntry) bool {
	name := entry.Name()
	return !entry.IsDir() && strings.HasSuffix(name, ".go") && name[0] != '.' && name[0] != '_'
}
