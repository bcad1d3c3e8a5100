package parallel

import "testing"

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if value := recover(); value != "five" {
			t.Errorf("recovered %v", value)
		}
	}()
	Each([]int{1, 2, 3, 4, 5, 6, 7, 8}, func(i int) {
		if i == 5 {
			panic("five")
		}
	})
}
