// Both parts of a line that is cut point into the scanner's buffer.
package main

import (
	"bufio"
	"bytes"
	"context"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	var batch []kafka.Message
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		key, body, _ := bytes.Cut(in.Bytes(), []byte(" "))
		batch = append(batch, kafka.Message{Topic: "sawmill.heads", Key: key, Value: bytes.Clone(body)}) // want "reuse: the Key"
		batch = append(batch, kafka.Message{Topic: "sawmill.tails", Key: bytes.Clone(key), Value: body}) // want "reuse: the Value"
		batch = append(batch, kafka.Message{Topic: "sawmill.planks", Key: bytes.Clone(key), Value: bytes.Clone(body)})
	}
	safe.Report(goodwriter.New("").WriteMessages(context.Background(), batch...))
}
