// The key is set in a file that does not import the client.
package main

import (
	"example.com/fixtures/src/flow/far_writes/post"
	"example.com/fixtures/src/safe"
)

func address(letter *post.Letter, line safe.Line) { letter.Key = []byte(line.ID) }

func main() {
	for _, line := range safe.Lines() {
		addressed := post.New("aviary.orders")
		address(addressed, line)
		post.Send(addressed)
		post.Send(post.New("aviary.payments")) // want "nokey: aviary.payments"
	}
}
