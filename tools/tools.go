// Package tools keeps the requirements that no tool line does.
package tools

import (
	_ "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif" // the tests of internal/report read its copy of the SARIF schema
)
