package conformance

import (
	"context"
	"errors"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// mishap is what befalls one produce request.
type mishap uint8

const (
	passes     mishap = iota
	dropped           // the connection closes before the batch is stored
	ackLost           // it closes after
	leaderGone        // the partition has just moved to the other broker
	refused           // with a retriable error
)

// healthyRequests is how many produce requests pass before a fault begins.
const healthyRequests = 2

// fault gives the mishap of each produce request, counted from where it begins.
type fault func(request int) mishap

// once is a fault that has the mishaps in turn, and is then over.
func once(mishaps ...mishap) fault {
	return func(request int) mishap {
		if request < 0 || request >= len(mishaps) {
			return passes
		}
		return mishaps[request]
	}
}

func outage(int) mishap { return dropped }

const serviceTopic = "orders"

// faultyCluster is two in-process brokers on loopback, with one partition.
type faultyCluster struct {
	*kfake.Cluster
	requests atomic.Int32
	loseAck  atomic.Bool // of the next response
}

func newFaultyCluster(t *testing.T, f fault) *faultyCluster {
	c := &faultyCluster{}
	var err error
	c.Cluster, err = kfake.NewCluster(kfake.NumBrokers(2), kfake.SeedTopics(1, serviceTopic), kfake.ListenFn(func(network, address string) (net.Listener, error) {
		listener, err := net.Listen(network, address)
		return lossyListener{listener, &c.loseAck}, err
	}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	c.ControlKey(int16(kmsg.Produce), func(r kmsg.Request) (kmsg.Response, error, bool) {
		c.KeepControl()
		time.Sleep(2 * time.Millisecond) // so that a client can have more in flight
		request := r.(*kmsg.ProduceRequest)
		switch m := f(int(c.requests.Add(1)) - 1 - healthyRequests); {
		case m == dropped || m != passes && m != leaderGone && request.Acks == 0: // a broker has no other way to tell such a client
			return nil, errors.New("dropped"), true
		case m == refused:
			return retriableFailure(request), nil, true
		case m == ackLost:
			c.loseAck.Store(true)
		case m == leaderGone:
			if err := c.MoveTopicPartition(serviceTopic, 0, 1-c.CurrentNode()); err != nil {
				t.Error(err)
			}
		}
		return nil, nil, false
	})
	return c
}

type lossyListener struct {
	net.Listener
	lose *atomic.Bool
}

func (l lossyListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return lossyConn{conn, l.lose}, err
}

// lossyConn closes instead of writing, when told to.
type lossyConn struct {
	net.Conn
	lose *atomic.Bool
}

func (c lossyConn) Write(p []byte) (int, error) {
	if c.lose.Swap(false) {
		return 0, errors.Join(net.ErrClosed, c.Close())
	}
	return c.Conn.Write(p)
}

// copies returns how often each key is stored, once requests have stopped coming.
func (c *faultyCluster) copies(t *testing.T) map[string]int {
	for seen := int32(-1); seen != c.requests.Load(); time.Sleep(100 * time.Millisecond) {
		seen = c.requests.Load()
	}
	consumer, err := kgo.NewClient(kgo.SeedBrokers(c.ListenAddrs()...), kgo.ConsumeTopics(serviceTopic))
	if err != nil {
		t.Fatal(err)
	}
	defer consumer.Close()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	copies := map[string]int{}
	for left := c.PartitionInfo(serviceTopic, 0).HighWatermark; left > 0; {
		fetches := consumer.PollFetches(ctx)
		if err := fetches.Err(); err != nil {
			t.Fatalf("reading the messages back: %v", err)
		}
		for record := range fetches.RecordsAll() {
			copies[string(record.Key)]++
			left--
		}
	}
	return copies
}
