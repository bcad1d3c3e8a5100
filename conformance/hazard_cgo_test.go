//go:build cgo

package conformance

import "github.com/kafkalint/kafkalint/conformance/hazard"

func init() {
	hazards = append(hazards, pair{"asyncerr", hazard.UnbufferedReports, hazard.BufferedReports, 50, stalls})
}
