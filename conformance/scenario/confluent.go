//go:build cgo

package scenario

import "github.com/confluentinc/confluent-kafka-go/v2/kafka"

func confluentScenarios() []Scenario {
	return []Scenario{
		ConfluentDefault,
		ConfluentIdempotent,
		ConfluentIdempotentAsText,
		ConfluentTransactional,
		ConfluentLeaderAck,
		ConfluentNoAcksByAlias,
		ConfluentTopicPrefix,
		ConfluentNoRetries,
		ConfluentNoRetriesByAlias,
		ConfluentConsumerKey,
		ConfluentConsistent,
		ConfluentConsistentRandom,
		ConfluentMurmur2,
		ConfluentMurmur2Random,
		ConfluentFNV1a,
		ConfluentFNV1aRandom,
		ConfluentRandom,
		ConfluentRoundRobin,
		ConfluentPartitionerInCapitals,
		ConfluentIdempotentLeaderAck,
		ConfluentIdempotentManyInFlight,
		ConfluentIdempotentNoRetries,
		ConfluentTransactionalNotIdempotent,
		ConfluentTransactionalLeaderAck,
		ConfluentTransactionalLongTimeout,
		ConfluentGaplessNotIdempotent,
		ConfluentLingerAboveTimeout,
		ConfluentOnlyErrorReports,
		ConfluentReportsAsText,
		ConfluentInt64Value,
		ConfluentJavaPartitionerClass,
		ConfluentJavaSerializer,
		ConfluentJavaBufferMemory,
		ConfluentJavaMaxBlock,
		ConfluentAcksTwo,
		ConfluentNoTopic,
		ConfluentSendOutsideTransaction,
	}
}

func ConfluentDefault(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentIdempotent(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "enable.idempotence": true})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentIdempotentAsText(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "enable.idempotence": "TRUE", "acks": "ALL"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentTransactional(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "transactional.id": "probe"})
	if err != nil {
		return err
	}
	return transactConfluent(job, producer)
}

func ConfluentLeaderAck(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "acks": 1})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentNoAcksByAlias(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "request.required.acks": "0"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentTopicPrefix(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "topic.acks": 1})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentNoRetries(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "retries": 0})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentNoRetriesByAlias(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "message.send.max.retries": "0"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentConsumerKey(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "group.id": "probe"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentConsistent(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "consistent"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentConsistentRandom(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "consistent_random"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentMurmur2(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "murmur2"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentMurmur2Random(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "murmur2_random"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentFNV1a(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "fnv1a"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentFNV1aRandom(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "fnv1a_random"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentRandom(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "random"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentRoundRobin(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "roundrobin"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentPartitionerInCapitals(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner": "MURMUR2"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentIdempotentLeaderAck(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "enable.idempotence": true, "acks": 1})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentIdempotentManyInFlight(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "enable.idempotence": true, "max.in.flight": 6})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentIdempotentNoRetries(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "enable.idempotence": true, "retries": 0})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentTransactionalNotIdempotent(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "transactional.id": "probe", "enable.idempotence": false})
	if err != nil {
		return err
	}
	return transactConfluent(job, producer)
}

func ConfluentTransactionalLeaderAck(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "transactional.id": "probe", "acks": 1})
	if err != nil {
		return err
	}
	return transactConfluent(job, producer)
}

func ConfluentTransactionalLongTimeout(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "transactional.id": "probe", "message.timeout.ms": 120000})
	if err != nil {
		return err
	}
	return transactConfluent(job, producer)
}

func ConfluentGaplessNotIdempotent(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "enable.gapless.guarantee": true})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentLingerAboveTimeout(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "linger.ms": 2000, "delivery.timeout.ms": 1000})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentOnlyErrorReports(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "delivery.report.only.error": true})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentReportsAsText(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "go.delivery.reports": "true"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentInt64Value(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "retries": int64(3)})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentJavaPartitionerClass(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "partitioner.class": "x"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentJavaSerializer(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "key.serializer": "x"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentJavaBufferMemory(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "buffer.memory": 1024})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentJavaMaxBlock(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "max.block.ms": 1000})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentAcksTwo(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "acks": 2})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func ConfluentNoTopic(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker})
	if err != nil {
		return err
	}
	defer producer.Close()
	return producer.Produce(&kafka.Message{TopicPartition: kafka.TopicPartition{Partition: kafka.PartitionAny}}, nil)
}

func ConfluentSendOutsideTransaction(job Job) error {
	producer, err := kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": job.Broker, "transactional.id": "probe"})
	if err != nil {
		return err
	}
	return sendConfluent(job, producer)
}

func sendConfluent(job Job, producer *kafka.Producer) error {
	defer producer.Close()
	return deliverConfluent(job, producer)
}

func transactConfluent(job Job, producer *kafka.Producer) error {
	defer producer.Close()
	if err := producer.InitTransactions(job.Context); err != nil {
		return err
	}
	if err := producer.BeginTransaction(); err != nil {
		return err
	}
	if err := deliverConfluent(job, producer); err != nil {
		return err
	}
	return producer.CommitTransaction(job.Context)
}

func deliverConfluent(job Job, producer *kafka.Producer) error {
	topic := Topic
	reports := make(chan kafka.Event, len(job.Messages))
	for _, m := range job.Messages {
		to := kafka.TopicPartition{Topic: &topic, Partition: kafka.PartitionAny}
		if err := producer.Produce(&kafka.Message{TopicPartition: to, Key: m.Key, Value: m.Value}, reports); err != nil {
			return err
		}
	}
	for range job.Messages {
		select {
		case report := <-reports:
			if err := report.(*kafka.Message).TopicPartition.Error; err != nil {
				return err
			}
		case <-job.Context.Done():
			return job.Context.Err()
		}
	}
	return nil
}
