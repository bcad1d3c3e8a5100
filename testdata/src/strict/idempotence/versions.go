package retries

import (
	"github.com/IBM/sarama"
	shopify "github.com/Shopify/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func OldSarama(line safe.Line) error {
	cfg := shopify.NewConfig()
	cfg.Producer.Idempotent = true // want "idempotence: in sarama v1.38.1 can lose .* upgrade to github.com/IBM/sarama v1.61.1"
	cfg.Producer.RequiredAcks, cfg.Net.MaxOpenRequests = shopify.WaitForAll, 1
	cfg.Producer.Return.Successes = true
	producer := safe.Must(shopify.NewSyncProducer(safe.Brokers(), cfg))
	//kafkalint:hash fnv1a
	_, _, err := producer.SendMessage(&shopify.ProducerMessage{Topic: "rain.barrels", Key: shopify.StringEncoder(line.ID)})
	return err
}

func RecentSarama(line safe.Line) error {
	return goodsarama.Send(goodsarama.New(), &sarama.ProducerMessage{Topic: "rain.gutters", Key: sarama.StringEncoder(line.ID)})
}
