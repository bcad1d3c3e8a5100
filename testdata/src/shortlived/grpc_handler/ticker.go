// Package ticker has the shape that protoc gives a gRPC server.
package ticker

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type (
	PunchRequest  struct{ Card []byte }
	PunchResponse struct{}

	UnimplementedClockServer struct{}
)

type Server struct {
	UnimplementedClockServer
	client *kgo.Client
}

func NewServer() *Server { return &Server{client: safe.Must(kgo.NewClient(goodfranz.Seeds()))} }

func (s *Server) PunchIn(ctx context.Context, request *PunchRequest) (*PunchResponse, error) {
	client, err := kgo.NewClient(goodfranz.Seeds()) // want "shortlived"
	if err != nil {
		return nil, err
	}
	defer client.Close()
	return &PunchResponse{}, client.ProduceSync(ctx, &kgo.Record{Topic: "clock.ins", Value: request.Card}).FirstErr()
}

func (s *Server) PunchOut(ctx context.Context, request *PunchRequest) (*PunchResponse, error) {
	return &PunchResponse{}, s.client.ProduceSync(ctx, &kgo.Record{Topic: "clock.outs", Value: request.Card}).FirstErr()
}
