package scenario

import "github.com/segmentio/kafka-go"

func kafkaGoScenarios() []Scenario {
	return []Scenario{
		KafkaGoLiteral,
		KafkaGoNewWriter,
		KafkaGoNewWriterZeroAcks,
		KafkaGoNewWriterLeaderAck,
		KafkaGoFieldsSetLater,
		KafkaGoLeaderAck,
		KafkaGoOneAttempt,
		KafkaGoNegativeAttempts,
		KafkaGoTopicOnMessage,
		KafkaGoHash,
		KafkaGoReferenceHash,
		KafkaGoCRC32,
		KafkaGoCRC32Consistent,
		KafkaGoMurmur2,
		KafkaGoMurmur2Consistent,
		KafkaGoRoundRobin,
		KafkaGoLeastBytes,
		KafkaGoNoBrokers,
		KafkaGoNoAddress,
		KafkaGoTopicTwice,
		KafkaGoNoTopic,
		KafkaGoAcksTwo,
	}
}

func KafkaGoLiteral(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic})
}

func KafkaGoNewWriter(job Job) error {
	return sendKafkaGo(job, kafka.NewWriter(kafka.WriterConfig{Brokers: []string{job.Broker}, Topic: Topic}))
}

func KafkaGoNewWriterZeroAcks(job Job) error {
	return sendKafkaGo(job, kafka.NewWriter(kafka.WriterConfig{Brokers: []string{job.Broker}, Topic: Topic, RequiredAcks: 0}))
}

func KafkaGoNewWriterLeaderAck(job Job) error {
	return sendKafkaGo(job, kafka.NewWriter(kafka.WriterConfig{Brokers: []string{job.Broker}, Topic: Topic, RequiredAcks: 1}))
}

func KafkaGoFieldsSetLater(job Job) error {
	writer := kafka.NewWriter(kafka.WriterConfig{Brokers: []string{job.Broker}, Topic: Topic})
	writer.RequiredAcks = kafka.RequireOne
	writer.Balancer = &kafka.Hash{}
	return sendKafkaGo(job, writer)
}

func KafkaGoLeaderAck(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireOne})
}

func KafkaGoOneAttempt(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, MaxAttempts: 1})
}

func KafkaGoNegativeAttempts(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, MaxAttempts: -1})
}

func KafkaGoTopicOnMessage(job Job) error {
	writer := &kafka.Writer{Addr: kafka.TCP(job.Broker), RequiredAcks: kafka.RequireAll}
	defer writer.Close()
	var batch []kafka.Message
	for _, m := range job.Messages {
		batch = append(batch, kafka.Message{Topic: Topic, Key: m.Key, Value: m.Value})
	}
	return writer.WriteMessages(job.Context, batch...)
}

func KafkaGoHash(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: &kafka.Hash{}})
}

func KafkaGoReferenceHash(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: &kafka.ReferenceHash{}})
}

func KafkaGoCRC32(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: kafka.CRC32Balancer{}})
}

func KafkaGoCRC32Consistent(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: kafka.CRC32Balancer{Consistent: true}})
}

func KafkaGoMurmur2(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: kafka.Murmur2Balancer{}})
}

func KafkaGoMurmur2Consistent(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: kafka.Murmur2Balancer{Consistent: true}})
}

func KafkaGoRoundRobin(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: &kafka.RoundRobin{}})
}

func KafkaGoLeastBytes(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll, Balancer: &kafka.LeastBytes{}})
}

func KafkaGoNoBrokers(job Job) error {
	return sendKafkaGo(job, kafka.NewWriter(kafka.WriterConfig{Topic: Topic}))
}

func KafkaGoNoAddress(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Topic: Topic})
}

func KafkaGoTopicTwice(job Job) error {
	writer := &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: kafka.RequireAll}
	defer writer.Close()
	var batch []kafka.Message
	for _, m := range job.Messages {
		batch = append(batch, kafka.Message{Topic: Topic, Key: m.Key, Value: m.Value})
	}
	return writer.WriteMessages(job.Context, batch...)
}

func KafkaGoNoTopic(job Job) error {
	writer := &kafka.Writer{Addr: kafka.TCP(job.Broker), RequiredAcks: kafka.RequireAll}
	defer writer.Close()
	var batch []kafka.Message
	for _, m := range job.Messages {
		batch = append(batch, kafka.Message{Key: m.Key, Value: m.Value})
	}
	return writer.WriteMessages(job.Context, batch...)
}

func KafkaGoAcksTwo(job Job) error {
	return sendKafkaGo(job, &kafka.Writer{Addr: kafka.TCP(job.Broker), Topic: Topic, RequiredAcks: 2})
}

func sendKafkaGo(job Job, writer *kafka.Writer) error {
	defer writer.Close()
	var batch []kafka.Message
	for _, m := range job.Messages {
		batch = append(batch, kafka.Message{Partition: Chosen, Key: m.Key, Value: m.Value})
	}
	return writer.WriteMessages(job.Context, batch...)
}
