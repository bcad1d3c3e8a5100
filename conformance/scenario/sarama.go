package scenario

import (
	"hash"
	"hash/crc32"
	"hash/fnv"

	"github.com/IBM/sarama"
)

func saramaScenarios() []Scenario {
	return []Scenario{
		SaramaDefault,
		SaramaNilConfig,
		SaramaAsyncDefault,
		SaramaFromClient,
		SaramaNoAcks,
		SaramaNoRetries,
		SaramaIdempotent,
		SaramaTransactional,
		SaramaHash,
		SaramaReferenceHash,
		SaramaCRC,
		SaramaMurmur2,
		SaramaRoundRobin,
		SaramaRandom,
		SaramaManual,
		SaramaNoOptions,
		SaramaAbsFirst,
		SaramaHashUnsigned,
		SaramaAbsFirstAndUnsigned,
		SaramaOwnHasher,
		SaramaOwnCRC,
		SaramaBareConfig,
		SaramaIdempotentAlone,
		SaramaIdempotentLeaderAck,
		SaramaIdempotentManyRequests,
		SaramaIdempotentNoRetries,
		SaramaIdempotentOldProtocol,
		SaramaTransactionalNotIdempotent,
		SaramaSyncWithoutSuccesses,
		SaramaSyncWithoutErrors,
		SaramaSyncFromDefaultClient,
		SaramaNilPartitioner,
		SaramaNegativeRetries,
		SaramaAcksBelowAll,
		SaramaAcksTwo,
		SaramaNoOpenRequests,
		SaramaZstdOldProtocol,
		SaramaFlushLimitBelowTrigger,
		SaramaNoTopic,
		SaramaSendOutsideTransaction,
	}
}

func SaramaDefault(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNilConfig(job Job) error {
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, nil)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaAsyncDefault(job Job) error {
	producer, err := sarama.NewAsyncProducer([]string{job.Broker}, sarama.NewConfig())
	if err != nil {
		return err
	}
	for _, m := range job.Messages {
		producer.Input() <- &sarama.ProducerMessage{Topic: Topic, Key: sarama.ByteEncoder(m.Key), Value: sarama.ByteEncoder(m.Value)}
	}
	return producer.Close()
}

func SaramaFromClient(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	client, err := sarama.NewClient([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	defer client.Close()
	producer, err := sarama.NewSyncProducerFromClient(client)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNoAcks(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.RequiredAcks = sarama.NoResponse
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNoRetries(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Retry.Max = 0
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaIdempotent(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Net.MaxOpenRequests = 1
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaTransactional(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Net.MaxOpenRequests = 1
	config.Producer.Transaction.ID = "probe"
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return transactSarama(job, producer)
}

func SaramaHash(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewHashPartitioner
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaReferenceHash(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewReferenceHashPartitioner
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaCRC(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewConsistentCRCHashPartitioner
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaMurmur2(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewMurmur2Partitioner
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaRoundRobin(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewRoundRobinPartitioner
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaRandom(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewRandomPartitioner
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaManual(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewManualPartitioner
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNoOptions(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewCustomPartitioner()
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaAbsFirst(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewCustomPartitioner(sarama.WithAbsFirst())
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaHashUnsigned(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewCustomPartitioner(sarama.WithHashUnsigned())
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaAbsFirstAndUnsigned(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewCustomPartitioner(sarama.WithAbsFirst(), sarama.WithHashUnsigned())
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaOwnHasher(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewCustomHashPartitioner(fnv.New32a)
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaOwnCRC(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewCustomPartitioner(
		sarama.WithCustomHashFunction(func() hash.Hash32 { return crc32.NewIEEE() }),
		sarama.WithHashUnsigned(),
	)
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaBareConfig(job Job) error {
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, &sarama.Config{})
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaIdempotentAlone(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaIdempotentLeaderAck(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Net.MaxOpenRequests = 1
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaIdempotentManyRequests(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaIdempotentNoRetries(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Net.MaxOpenRequests = 1
	config.Producer.Retry.Max = 0
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaIdempotentOldProtocol(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Net.MaxOpenRequests = 1
	config.Version = sarama.V0_10_2_0
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaTransactionalNotIdempotent(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Transaction.ID = "probe"
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return transactSarama(job, producer)
}

func SaramaSyncWithoutSuccesses(job Job) error {
	config := sarama.NewConfig()
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaSyncWithoutErrors(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Return.Errors = false
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaSyncFromDefaultClient(job Job) error {
	client, err := sarama.NewClient([]string{job.Broker}, nil)
	if err != nil {
		return err
	}
	defer client.Close()
	producer, err := sarama.NewSyncProducerFromClient(client)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNilPartitioner(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = nil
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNegativeRetries(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Retry.Max = -1
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaAcksBelowAll(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.RequiredAcks = -2
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaAcksTwo(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.RequiredAcks = 2
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNoOpenRequests(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Net.MaxOpenRequests = 0
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaZstdOldProtocol(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Compression = sarama.CompressionZSTD
	config.Version = sarama.V2_0_0_0
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaFlushLimitBelowTrigger(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Flush.Messages = 10
	config.Producer.Flush.MaxMessages = 5
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	return sendSarama(job, producer)
}

func SaramaNoTopic(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	defer producer.Close()
	_, _, err = producer.SendMessage(&sarama.ProducerMessage{Value: sarama.StringEncoder("v")})
	return err
}

func SaramaSendOutsideTransaction(job Job) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Net.MaxOpenRequests = 1
	config.Producer.Transaction.ID = "probe"
	producer, err := sarama.NewSyncProducer([]string{job.Broker}, config)
	if err != nil {
		return err
	}
	defer producer.Close()
	return producer.SendMessages(saramaMessages(job))
}

func sendSarama(job Job, producer sarama.SyncProducer) error {
	defer producer.Close()
	return producer.SendMessages(saramaMessages(job))
}

func transactSarama(job Job, producer sarama.SyncProducer) error {
	defer producer.Close()
	if err := producer.BeginTxn(); err != nil {
		return err
	}
	if err := producer.SendMessages(saramaMessages(job)); err != nil {
		return err
	}
	return producer.CommitTxn()
}

func saramaMessages(job Job) []*sarama.ProducerMessage {
	var batch []*sarama.ProducerMessage
	for _, m := range job.Messages {
		batch = append(batch, &sarama.ProducerMessage{Topic: Topic, Partition: Chosen, Key: sarama.ByteEncoder(m.Key), Value: sarama.ByteEncoder(m.Value)})
	}
	return batch
}
