// Jobs of the program's own type reach a pool of workers; each job's topic stays with its key.
package main

import (
	"example.com/fixtures/src/flow/worker_pool/pool"
	"example.com/fixtures/src/safe"
)

func main() {
	p := pool.Start(4)
	defer p.Stop()
	for _, line := range safe.Lines() {
		p.Submit(pool.Job{Topic: "hive.transfers", Key: []byte(line.ID), Body: line.Body})
		p.Submit(pool.Job{Topic: "hive.pollen", Body: line.Body})
		p.Submit(pool.Job{Topic: "hive.balances", Body: line.Body}) // want "nokey: hive.balances"
	}
}
