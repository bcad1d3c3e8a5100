// Package rest calls the JSON API of a code host. It sends the token to that
// host alone, and keeps it out of errors and comments.
package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	requestTimeout = time.Minute
	maxResponse    = 64 << 20
	maxRedirects   = 5
	maxPages       = 200
	maxMessage     = 300 // characters of a refusal that are shown
	minToken       = 12  // a shorter one is no host's secret, and may be part of any word
)

// Client calls one API.
type Client struct {
	// Pause is about how long to wait before the first retry. Later ones wait longer.
	Pause time.Duration

	base  string
	token string
	http  *http.Client
}

// New makes a client for the API at baseURL.
func New(baseURL, token string) (*Client, error) {
	u, err := url.Parse(baseURL)
	if err != nil || u.Host == "" || u.User != nil || u.RawQuery != "" || (u.Scheme != "https" && u.Scheme != "http") {
		// The value is left out, since it may hold a password.
		return nil, errors.New("the API's URL must have the form https://HOST/PATH")
	}
	return &Client{
		Pause: 2 * time.Second,
		base:  strings.TrimRight(baseURL, "/"),
		token: token,
		http:  &http.Client{Timeout: requestTimeout, CheckRedirect: checkRedirect},
	}, nil
}

// checkRedirect leaves a redirect unfollowed, and so an error, if it would take
// the token elsewhere or turn a write into a read that then seems to succeed.
func checkRedirect(next *http.Request, via []*http.Request) error {
	first := via[0]
	if len(via) > maxRedirects || next.Method != first.Method || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host {
		return http.ErrUseLastResponse
	}
	return nil
}

// Error is a request that failed.
type Error struct {
	Status int // 0 if no answer came
	text   string
	wait   *time.Duration // set if a rate limit refused the request
}

func (e *Error) Error() string { return e.text }

// Refused reports whether err is an answer with one of the statuses, other than a rate limit.
func Refused(err error, statuses ...int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.wait == nil && slices.Contains(statuses, e.Status)
}

// Get decodes the resource at path into out.
func (c *Client) Get(ctx context.Context, path string, out any) error {
	_, err := c.repeatable(ctx, http.MethodGet, path, nil, out)
	return err
}

// Update sends a PUT or PATCH, which does no harm if it arrives twice.
func (c *Client) Update(ctx context.Context, method, path string, in any) error {
	_, err := c.repeatable(ctx, method, path, in, nil)
	return err
}

// GraphQL decodes the data that answers a query into out. The endpoint is beside a REST API that ends in /v3, and otherwise within it.
func (c *Client) GraphQL(ctx context.Context, query string, out any) error {
	beside := *c
	beside.base = strings.TrimSuffix(c.base, "/v3")
	_, err := beside.repeatable(ctx, http.MethodPost, "/graphql", map[string]string{"query": query}, &struct{ Data any }{out})
	return err
}

// FullPage is the most items that the hosts give at once.
const FullPage = 100

// List yields the items of a paginated resource. It numbers the pages itself
// instead of following the host's links, which could lead anywhere.
func List[T any](ctx context.Context, c *Client, path string, pageSize int) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		var none T
		for page := 1; page <= maxPages; page++ {
			var items []T
			header, err := c.repeatable(ctx, http.MethodGet, fmt.Sprintf("%s?per_page=%d&page=%d", path, pageSize, page), nil, &items)
			if err != nil {
				yield(none, err)
				return
			}
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
			if header.Get("X-Next-Page") == "" && !strings.Contains(header.Get("Link"), `rel="next"`) {
				return
			}
		}
		yield(none, fmt.Errorf("GET %s: more than %d pages", path, maxPages))
	}
}

// send makes one request.
func (c *Client) send(ctx context.Context, method, path string, in, out any) (http.Header, error) {
	req, err := c.request(ctx, method, path, in)
	if err != nil {
		return nil, err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, &Error{text: c.redact(err.Error())}
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxResponse))
	if err != nil {
		return nil, &Error{text: fmt.Sprintf("%s %s: %v", method, path, err)}
	}
	if resp.StatusCode/100 != 2 {
		message := strings.Join(strings.Fields(c.redact(string(body))), " ")
		if resp.StatusCode/100 == 3 {
			message = "the redirect was not followed; check the API's URL and the repository's name"
		}
		return nil, &Error{
			Status: resp.StatusCode,
			text:   fmt.Sprintf("%s %s: %d %s: %.*s", method, path, resp.StatusCode, http.StatusText(resp.StatusCode), maxMessage, message),
			wait:   rateLimit(resp, message),
		}
	}
	if out != nil {
		if err := json.Unmarshal(body, out); err != nil {
			return nil, fmt.Errorf("%s %s: the answer is not the JSON expected; check the API's URL: %w", method, path, err)
		}
	}
	return resp.Header, nil
}

func (c *Client) request(ctx context.Context, method, path string, in any) (*http.Request, error) {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return nil, err
		}
	}
	text := body.String()
	if len(c.token) >= minToken {
		text = c.redact(text) // a comment quotes files of the checkout, where a job may have left the token
	}
	req, err := http.NewRequestWithContext(ctx, method, c.base+path, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.Header.Set("Accept", "application/json")
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", "kafkalint")
	return req, nil
}

func (c *Client) redact(text string) string { return strings.ReplaceAll(text, c.token, "[token]") }
