// Package store keeps results between runs. Every failure is a miss, so a
// damaged or unwritable cache costs only time.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/cache"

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
type Store struct {
	binary string
	fresh  bool // this run made the directory, so there is nothing to get or to trim
	cache  func() (*cache.Cache, error)
}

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
	_, missing := os.Stat(dir)
	if os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	s := &Store{id, missing != nil, sync.OnceValues(func() (*cache.Cache, error) { return cache.Open(dir) })}
	go s.cache() // a new cache makes 256 directories, which nothing need wait for
	return s
}

func (s *Store) action(key Key) cache.ActionID { return cache.ActionID(KeyOf(s.binary, key.Part())) }

// Get reports whether there is a value for key, and decodes it into value.
func (s *Store) Get(key Key, value any) bool {
	if s == nil || s.fresh {
		return false
	}
	c, err := s.cache()
	if err != nil {
		return false
	}
	data, _, err := c.GetBytes(s.action(key))
	return err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

// Put stores value under key, if it can.
func (s *Store) Put(key Key, value any) {
	if s == nil {
		return
	}
	var data bytes.Buffer
	if c, err := s.cache(); err == nil && gob.NewEncoder(&data).Encode(value) == nil {
		_ = c.PutBytes(s.action(key), data.Bytes())
	}
}

// Close removes, at most once a day, the entries that have not been used for five days.
func (s *Store) Close() {
	if s == nil {
		return
	}
	if c, err := s.cache(); err == nil && !s.fresh {
		_ = c.Trim()
	}
}
