// Package command runs a hook before a command, as cobra does.
package command

import "os"

type Command struct {
	PreRun, Run func(args []string)
}

func (c *Command) Execute() {
	if c.PreRun != nil {
		c.PreRun(os.Args)
	}
	c.Run(os.Args)
}
