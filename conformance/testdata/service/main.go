// Command service sends numbered messages in waves, and waits for the results of each before the next.
// Each of its other files has a producer with findings, and is built with and without their fixes.
//
//	service PRODUCER BROKER WAVES SIZE
package main

import (
	"log"
	"os"
	"strconv"
	"time"
)

const (
	topic    = "orders"
	deadline = 3 * time.Second // for one wave, in the producers that have any
)

var producers = map[string]func(broker string, waves [][]string) error{}

func main() {
	count, _ := strconv.Atoi(os.Args[3])
	size, _ := strconv.Atoi(os.Args[4])
	waves := make([][]string, count)
	for i := range count * size {
		waves[i/size] = append(waves[i/size], strconv.Itoa(i))
	}
	if err := producers[os.Args[1]](os.Args[2], waves); err != nil {
		log.Fatal(err)
	}
}

// pause spreads a wave over several requests.
func pause() { time.Sleep(time.Millisecond) }
