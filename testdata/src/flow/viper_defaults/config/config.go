package config

import (
	"github.com/spf13/viper"

	"example.com/fixtures/src/safe"
)

type Routes struct {
	Out struct {
		Main string `mapstructure:"main_route"`
	} `mapstructure:"out"`
}

func Load() (routes Routes) {
	viper.SetDefault("kafka.primary", "nursery.shop.carts")
	viper.SetDefault("kafka.secondary", "nursery.shop.seeds")
	viper.AutomaticEnv()

	v := viper.New()
	v.SetDefault("out.main_route", "nursery.shop.refunds")
	safe.Report(v.ReadInConfig())
	safe.Report(v.Unmarshal(&routes))
	return routes
}
