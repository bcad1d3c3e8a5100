// Package enums keys by enumerations of few and of many values.
package enums

import (
	"context"
	"strconv"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

type Season string

const (
	Spring Season = "spring"
	Summer Season = "summer"
	Autumn Season = "autumn"
	Winter Season = "winter"
)

type Force int

const (
	Calm Force = iota
	LightAir
	LightBreeze
	GentleBreeze
	ModerateBreeze
	FreshBreeze
	StrongBreeze
	NearGale
	Gale
	StrongGale
)

type StationID string

func Send(ctx context.Context, season Season, force Force, station StationID, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "fog.seasons", Key: []byte(season), Value: body}, // want "hotkey"
		&kgo.Record{Topic: "fog.forces", Key: []byte(strconv.Itoa(int(force))), Value: body},
		&kgo.Record{Topic: "fog.stations", Key: []byte(station), Value: body},
	).FirstErr()
}
