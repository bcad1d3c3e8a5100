package scenario

import (
	"hash/crc32"
	"hash/fnv"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func franzScenarios() []Scenario {
	return []Scenario{
		FranzDefault,
		FranzNotIdempotent,
		FranzLeaderAck,
		FranzNoAck,
		FranzZeroAcks,
		FranzLastOptionWins,
		FranzNoRetries,
		FranzOneRetry,
		FranzManyInFlight,
		FranzDefaultTopic,
		FranzTransactional,
		FranzStickyKey,
		FranzUniformBytes,
		FranzUniformBytesWithoutKeys,
		FranzRoundRobin,
		FranzSticky,
		FranzLeastBackup,
		FranzManual,
		FranzKafkaHasher,
		FranzSaramaCompatHasher,
		FranzSaramaHasher,
		FranzIdempotentLeaderAck,
		FranzIdempotentNoAck,
		FranzIdempotentManyInFlight,
		FranzNoneInFlight,
		FranzEmptyTransactionalID,
		FranzTransactionalNotIdempotent,
		FranzTransactionalCancellable,
		FranzAlwaysWithoutTopic,
		FranzShortDeliveryTimeout,
		FranzShortRequestTimeout,
		FranzLongLinger,
		FranzNoBuffer,
		FranzNoTopic,
		FranzSendOutsideTransaction,
	}
}

func FranzDefault(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzNotIdempotent(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite())
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzLeaderAck(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite(), kgo.RequiredAcks(kgo.LeaderAck()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzNoAck(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite(), kgo.RequiredAcks(kgo.NoAck()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzZeroAcks(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite(), kgo.RequiredAcks(kgo.Acks{}))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzLastOptionWins(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RequiredAcks(kgo.LeaderAck()), kgo.RequiredAcks(kgo.AllISRAcks()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzNoRetries(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite(), kgo.RecordRetries(0))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzOneRetry(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite(), kgo.RecordRetries(1))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzManyInFlight(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite(), kgo.MaxProduceRequestsInflightPerBroker(5))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzDefaultTopic(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DefaultProduceTopic(Topic))
	if err != nil {
		return err
	}
	defer client.Close()
	var batch []*kgo.Record
	for _, m := range job.Messages {
		batch = append(batch, kgo.KeySliceRecord(m.Key, m.Value))
	}
	return client.ProduceSync(job.Context, batch...).FirstErr()
}

func FranzTransactional(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.TransactionalID("probe"))
	if err != nil {
		return err
	}
	return transactFranz(job, client)
}

func FranzStickyKey(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(nil)))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzUniformBytes(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.UniformBytesPartitioner(64<<10, true, true, nil)))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzUniformBytesWithoutKeys(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.UniformBytesPartitioner(64<<10, true, false, nil)))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzRoundRobin(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.RoundRobinPartitioner()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzSticky(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.StickyPartitioner()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzLeastBackup(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.LeastBackupPartitioner()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzManual(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.ManualPartitioner()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzKafkaHasher(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(kgo.KafkaHasher(fnv1a))))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzSaramaCompatHasher(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(kgo.SaramaCompatHasher(fnv1a))))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzSaramaHasher(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordPartitioner(kgo.StickyKeyPartitioner(kgo.SaramaHasher(crc32.ChecksumIEEE))))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzIdempotentLeaderAck(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RequiredAcks(kgo.LeaderAck()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzIdempotentNoAck(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RequiredAcks(kgo.NoAck()))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzIdempotentManyInFlight(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.MaxProduceRequestsInflightPerBroker(5))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzNoneInFlight(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DisableIdempotentWrite(), kgo.MaxProduceRequestsInflightPerBroker(0))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzEmptyTransactionalID(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.TransactionalID(""))
	if err != nil {
		return err
	}
	return transactFranz(job, client)
}

func FranzTransactionalNotIdempotent(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.TransactionalID("probe"), kgo.DisableIdempotentWrite())
	if err != nil {
		return err
	}
	return transactFranz(job, client)
}

func FranzTransactionalCancellable(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.TransactionalID("probe"), kgo.AllowIdempotentProduceCancellation())
	if err != nil {
		return err
	}
	return transactFranz(job, client)
}

func FranzAlwaysWithoutTopic(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.DefaultProduceTopicAlways())
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzShortDeliveryTimeout(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.RecordDeliveryTimeout(500*time.Millisecond))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzShortRequestTimeout(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.ProduceRequestTimeout(50*time.Millisecond))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzLongLinger(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.ProducerLinger(2*time.Minute))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzNoBuffer(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.MaxBufferedRecords(0))
	if err != nil {
		return err
	}
	return sendFranz(job, client)
}

func FranzNoTopic(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker))
	if err != nil {
		return err
	}
	defer client.Close()
	var batch []*kgo.Record
	for _, m := range job.Messages {
		batch = append(batch, kgo.KeySliceRecord(m.Key, m.Value))
	}
	return client.ProduceSync(job.Context, batch...).FirstErr()
}

func FranzSendOutsideTransaction(job Job) error {
	client, err := kgo.NewClient(kgo.SeedBrokers(job.Broker), kgo.TransactionalID("probe"))
	if err != nil {
		return err
	}
	defer client.Close()
	return client.ProduceSync(job.Context, franzRecords(job)...).FirstErr()
}

func sendFranz(job Job, client *kgo.Client) error {
	defer client.Close()
	return client.ProduceSync(job.Context, franzRecords(job)...).FirstErr()
}

func transactFranz(job Job, client *kgo.Client) error {
	defer client.Close()
	if err := client.BeginTransaction(); err != nil {
		return err
	}
	if err := client.ProduceSync(job.Context, franzRecords(job)...).FirstErr(); err != nil {
		return err
	}
	return client.EndTransaction(job.Context, kgo.TryCommit)
}

func franzRecords(job Job) []*kgo.Record {
	var batch []*kgo.Record
	for _, m := range job.Messages {
		batch = append(batch, &kgo.Record{Topic: Topic, Partition: Chosen, Key: m.Key, Value: m.Value})
	}
	return batch
}

func fnv1a(key []byte) uint32 {
	h := fnv.New32a()
	h.Write(key)
	return h.Sum32()
}
