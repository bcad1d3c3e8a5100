// A sender of unknown identity is not of a library's type that the program never makes.
package main

import (
	"sync"

	"example.com/fixtures/src/safe"
	_ "example.com/platform/by/setter"
)

type sender interface{ Send(topic, key string) error }

func main() {
	var pool sync.Pool
	safe.Report(pool.Get().(sender).Send("slatepit.orders", ""))
}
