// Package slatepit makes no sender itself, but its importers may make the library's.
package slatepit

import (
	"sync"

	_ "example.com/platform/by/setter"
)

type sender interface{ Send(topic, key string) error }

func Split(pool *sync.Pool, id string) error { return pool.Get().(sender).Send("slatepit.tiles", id) }
