package hazard

import (
	"hash/crc32"
	"sync"

	"github.com/twmb/franz-go/pkg/kgo"
)

func (job Job) send(client *kgo.Client, u Update) {
	job.Prepare(u)
	job.promise(nil, client.ProduceSync(job.Context, &kgo.Record{Topic: Topic, Key: []byte(u.Entity), Value: []byte(u.State)}).FirstErr())
}

func (job Job) work(client *kgo.Client, queue <-chan Update) {
	for u := range queue {
		job.send(client, u)
	}
}

func GoroutineForEach(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker))
	if err != nil {
		return err
	}
	defer client.Close()
	var running sync.WaitGroup
	for u := range job.Updates {
		running.Go(func() { job.send(client, u) })
	}
	running.Wait()
	return nil
}

func WorkersOnOneQueue(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker))
	if err != nil {
		return err
	}
	defer client.Close()
	var running sync.WaitGroup
	queue := make(chan Update)
	for range 4 {
		running.Go(func() { job.work(client, queue) })
	}
	for u := range job.Updates {
		queue <- u
	}
	close(queue)
	running.Wait()
	return nil
}

func WorkersByKey(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker))
	if err != nil {
		return err
	}
	defer client.Close()
	var running sync.WaitGroup
	var queues []chan Update
	for range 4 {
		queue := make(chan Update)
		queues = append(queues, queue)
		running.Go(func() { job.work(client, queue) })
	}
	for u := range job.Updates {
		queues[crc32.ChecksumIEEE([]byte(u.Entity))%4] <- u
	}
	for _, queue := range queues {
		close(queue)
	}
	running.Wait()
	return nil
}
