package hazard

import (
	"context"
	"net/http"
	"net/http/httptest"

	"github.com/IBM/sarama"
	"github.com/twmb/franz-go/pkg/kgo"
)

// serve makes a request of a real server for each update, and returns when the server has finished with them all.
func (job Job) serve(handler http.Handler) error {
	server := httptest.NewServer(handler)
	defer server.Close()
	for u := range job.Updates {
		response, err := server.Client().Get(server.URL + "?state=" + u.State)
		if err != nil {
			return err
		}
		if err := response.Body.Close(); err != nil {
			return err
		}
	}
	return nil
}

func RequestContext(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.ManualFlushing())
	if err != nil {
		return err
	}
	defer client.Close()
	if err := job.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		client.Produce(r.Context(), &kgo.Record{Topic: Topic, Value: []byte(r.FormValue("state"))}, job.promise)
	})); err != nil {
		return err
	}
	return client.Flush(job.Context)
}

func DetachedContext(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.ManualFlushing())
	if err != nil {
		return err
	}
	defer client.Close()
	if err := job.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		client.Produce(context.WithoutCancel(r.Context()), &kgo.Record{Topic: Topic, Value: []byte(r.FormValue("state"))}, job.promise)
	})); err != nil {
		return err
	}
	return client.Flush(job.Context)
}

// smallBuffers lets a few hundred messages fill what takes thousands by default.
func smallBuffers() *sarama.Config {
	config := sarama.NewConfig()
	config.ChannelBufferSize, config.Producer.Flush.MaxMessages, config.Producer.Return.Successes = 0, 2, true
	return config
}

func ReaderAlsoSends(job Job) error {
	producer, err := sarama.NewAsyncProducer([]string{job.Broker}, smallBuffers())
	if err != nil {
		return err
	}
	for {
		select {
		case u, more := <-job.Updates:
			if !more {
				return producer.Close()
			}
			producer.Input() <- &sarama.ProducerMessage{Topic: Topic, Value: sarama.StringEncoder(u.State)}
		case <-producer.Successes():
		case err := <-producer.Errors():
			job.promise(nil, err)
		}
	}
}

func ReaderApart(job Job) error {
	producer, err := sarama.NewAsyncProducer([]string{job.Broker}, smallBuffers())
	if err != nil {
		return err
	}
	go func() {
		for range producer.Successes() {
		}
	}()
	go func() {
		for err := range producer.Errors() {
			job.promise(nil, err)
		}
	}()
	for u := range job.Updates {
		producer.Input() <- &sarama.ProducerMessage{Topic: Topic, Value: sarama.StringEncoder(u.State)}
	}
	return producer.Close()
}
