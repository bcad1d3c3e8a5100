// Package store keeps results between runs. Every failure is a miss, so a
// damaged or unwritable cache costs only time.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kafkalint/kafkalint/internal/load/binaryid"
)

// Key is a hash of everything that a stored value depends on.
type Key [sha256.Size]byte

// KeyOf hashes a list of strings.
func KeyOf(parts ...string) Key {
	var data []byte
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	return sha256.Sum256(data)
}

// Part returns k in the form that KeyOf takes.
func (k Key) Part() string { return string(k[:]) }

// Store is the cache of one build of the program. A nil Store keeps nothing.
// It is safe for concurrent use, by goroutines and by processes.
//
// An entry is one file that starts with a checksum, so a torn one is a miss. The
// go command's layout would need 256 directories, which take a third as long to make as a small module does to list.
type Store struct{ dir, binary string }

const (
	suffix    = ".entry"
	day       = 24 * time.Hour
	maxUnused = 5 * day
)

// Open returns the store in $KAFKALINT_CACHE, or else in the user's cache
// directory. It returns nil if the variable is "off" or there is no such place.
func Open() *Store {
	dir := os.Getenv("KAFKALINT_CACHE")
	if dir == "off" {
		return nil
	}
	if dir == "" {
		parent, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(parent, "kafkalint")
	}
	id, err := binaryid.Get()
	if err != nil {
		return nil
	}
	if os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	return &Store{dir, id}
}

func (s *Store) file(key Key) string {
	return filepath.Join(s.dir, fmt.Sprintf("%x%s", KeyOf(s.binary, key.Part()), suffix))
}

// Get reports whether there is a value for key, and decodes it into value.
func (s *Store) Get(key Key, value any) bool {
	if s == nil {
		return false
	}
	name := s.file(key)
	data, err := os.ReadFile(name)
	if err != nil || len(data) < sha256.Size || Key(data) != sha256.Sum256(data[sha256.Size:]) {
		return false
	}
	if unusedFor(name, time.Hour) {
		_ = os.Chtimes(name, time.Time{}, time.Now())
	}
	return gob.NewDecoder(bytes.NewReader(data[sha256.Size:])).Decode(value) == nil
}

// Put stores value under key, if it can.
func (s *Store) Put(key Key, value any) {
	var data bytes.Buffer
	if s != nil && gob.NewEncoder(&data).Encode(value) == nil {
		sum := sha256.Sum256(data.Bytes())
		_ = os.WriteFile(s.file(key), append(sum[:], data.Bytes()...), 0o666)
	}
}

// Close removes, at most once a day, the entries that have not been used for five days.
func (s *Store) Close() {
	if s == nil {
		return
	}
	marker := filepath.Join(s.dir, "last-trimmed")
	if !unusedFor(marker, day) || os.WriteFile(marker, []byte("\n"), 0o666) != nil {
		return
	}
	entries, _ := os.ReadDir(s.dir)
	for _, entry := range entries {
		// The directory is the user's choice, and may hold other files.
		hash, ours := strings.CutSuffix(entry.Name(), suffix)
		if name := filepath.Join(s.dir, entry.Name()); ours && len(hash) == 2*sha256.Size && unusedFor(name, maxUnused) {
			_ = os.Remove(name)
		}
	}
}

// unusedFor reports whether a file is missing or older than age.
func unusedFor(name string, age time.Duration) bool {
	stat, err := os.Stat(name)
	return err != nil || time.Since(stat.ModTime()) > age
}
