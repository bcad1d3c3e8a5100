package client

import (
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Kin groups a program's producers by the code that they share, which is what an edit for one of them affects.
type Kin struct {
	byCode, byConfig map[source.Position][]*model.Producer
	bySetting        map[setting][]*model.Producer
	uniform          map[*model.Producer]bool // it has a send whose key has only one or two values
}

// setting is where an option is given to the client.
type setting struct {
	option, file string
	line, column int
}

func settingAt(option string, at source.Position) setting {
	return setting{option, at.File, at.Line, at.Column}
}

// NewKin indexes a program.
func NewKin(program *model.Program) *Kin {
	k := &Kin{
		byCode: map[source.Position][]*model.Producer{}, byConfig: map[source.Position][]*model.Producer{},
		bySetting: map[setting][]*model.Producer{}, uniform: map[*model.Producer]bool{},
	}
	for _, p := range program.Producers {
		k.byCode[p.At] = append(k.byCode[p.At], p)
		if p.Config.IsValid() {
			k.byConfig[p.Config] = append(k.byConfig[p.Config], p)
		}
		for _, o := range p.Options {
			at := settingAt(o.Name, o.Sound.Set)
			k.bySetting[at] = append(k.bySetting[at], p)
		}
	}
	for _, s := range program.Sends {
		if s.Key.IsUniform() {
			k.uniform[program.ProducerOf(s)] = true
		}
	}
	return k
}

// SameCode returns the producers that are made by the same code as this one.
func (r Repair) SameCode() []*model.Producer { return r.Kin.byCode[r.Producer.At] }

// SameConfig returns the producers whose configuration is made by the same code as this one's.
func (r Repair) SameConfig() []*model.Producer { return r.Kin.byConfig[r.Producer.Config] }

// setAt returns the producers that get an option from the code at a position.
func (r Repair) setAt(option string, at source.Position) []*model.Producer {
	return r.Kin.bySetting[settingAt(option, at)]
}
