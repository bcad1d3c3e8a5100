package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	maxTries   = 4
	maxElapsed = 3 * time.Minute
)

// Create sends a POST, which must not take effect twice. After a failure that
// leaves the outcome in doubt it pauses, then asks arrived. It sends again only
// if the host has finished with the request and kept nothing.
func (c *Client) Create(ctx context.Context, path string, in, out any, arrived func() (bool, error)) error {
	var doubt *Error
	return c.retry(ctx, func() error {
		if doubt != nil {
			switch ok, err := arrived(); {
			case err != nil:
				return backoff.Permanent(err)
			case ok:
				return nil
			case doubt.Status == 0 || doubt.Status == http.StatusGatewayTimeout:
				return doubt // the host may still be at work on it
			}
		}
		_, err := c.send(ctx, http.MethodPost, path, in, out)
		if e, ok := errors.AsType[*Error](err); ok && e.transient() {
			doubt = e
		}
		return classify(err)
	})
}

func (c *Client) repeatable(ctx context.Context, method, path string, in, out any) (header http.Header, err error) {
	err = c.retry(ctx, func() (err error) {
		header, err = c.send(ctx, method, path, in, out)
		return classify(err)
	})
	return header, err
}

func (c *Client) retry(ctx context.Context, attempt func() error) error {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = c.Pause, 2
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, attempt() },
		backoff.WithBackOff(pauses), backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(maxElapsed))
	return err
}

func (e *Error) transient() bool { return e.Status == 0 || e.Status >= 500 }

// classify tells package backoff whether and when to try again.
func classify(err error) error {
	switch e, ok := errors.AsType[*Error](err); {
	case ok && e.wait != nil:
		return fmt.Errorf("%w (rate limit; %w)", err, &backoff.RetryAfterError{Duration: *e.wait})
	case ok && e.transient():
		return err
	}
	return backoff.Permanent(err)
}

// rateLimit gives how long an answer asks us to wait, or nil if it is not a
// rate limit. GitHub uses 403 for these as well as for missing permissions.
func rateLimit(resp *http.Response, message string) *time.Duration {
	if resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode != http.StatusForbidden {
		return nil
	}
	if seconds, err := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 31); err == nil {
		return new(time.Duration(seconds) * time.Second)
	}
	if reset, err := strconv.ParseInt(resp.Header.Get("X-RateLimit-Reset"), 10, 64); err == nil && resp.Header.Get("X-RateLimit-Remaining") == "0" {
		return new(max(time.Until(time.Unix(reset+1, 0)), 0))
	}
	if resp.StatusCode == http.StatusTooManyRequests || strings.Contains(strings.ToLower(message), "rate limit") {
		return new(time.Minute)
	}
	return nil
}
