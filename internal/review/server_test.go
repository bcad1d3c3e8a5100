package review_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/kafkalint/kafkalint/internal/gitdiff/gittest"
)

const token = "s3cret-token"

type object = map[string]any

// server is a code host with one request open, on a real repository. It reads
// diffs with its own code, so that it can disagree with the bot.
type server struct {
	*httptest.Server
	t      testing.TB
	origin *gittest.Repo

	sync.Mutex
	base, mergeBase, head string
	files                 []changedFile
	comments              []*storedComment
	reviews               int
	requests              []string // each as "METHOD path"
	account               string   // whose token it is
	readOnly              bool
	withheld              string // the path of a file whose patch is too large

	// intercept, if set, handles each request and may pass it on.
	intercept func(w http.ResponseWriter, r *http.Request, next http.Handler)
}

type changedFile struct {
	path, oldPath string // oldPath is empty for a new file
	patch         string
}

type storedComment struct {
	id           int
	author, body string
	path         string // empty unless inline
	first, last  int
}

func newServer(t testing.TB, origin *gittest.Repo, routes func(*server) http.Handler) *server {
	s := &server{t: t, origin: origin, account: "github-actions[bot]"}
	mux := routes(s)
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.Lock()
		defer s.Unlock()
		s.requests = append(s.requests, r.Method+" "+r.URL.Path)
		switch {
		case r.Header.Get("Authorization") != "Bearer "+token:
			refuse(w, http.StatusUnauthorized, "Bad credentials")
		case s.readOnly && isWrite(r.Method+" "+r.URL.Path):
			refuse(w, http.StatusForbidden, "Resource not accessible by integration")
		case s.intercept != nil:
			s.intercept(w, r, mux)
		default:
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

// isWrite reports whether a request, as "METHOD path", changes anything.
func isWrite(request string) bool {
	return !strings.HasPrefix(request, "GET ") && request != "POST /api/graphql"
}

// sync makes the request that of the branch "change" against "main".
func (s *server) sync() {
	git := s.origin.Git
	s.base, s.head, s.mergeBase = git("rev-parse", "main"), git("rev-parse", "change"), git("merge-base", "main", "change")
	names := strings.Split(git("diff", "-z", "-M", "--name-status", s.mergeBase, s.head), "\x00")
	s.files = nil
	for _, section := range strings.Split("\n"+git("diff", "-M", s.mergeBase, s.head), "\ndiff --git ")[1:] {
		f := changedFile{path: names[1], oldPath: names[1]}
		switch names[0][0] {
		case 'A':
			f.oldPath = ""
		case 'R':
			f.path, names = names[2], names[1:]
		}
		names = names[2:]
		if i := strings.Index(section, "\n@@ "); i >= 0 && f.path != s.withheld {
			f.patch = section[i+1:]
		}
		s.files = append(s.files, f)
	}
}

// shown gives the hunk of the diff that shows a line, counted from 1, or 0, and
// the line's old number, or 0 if it was added.
func (s *server) shown(path string, line int) (hunk, oldLine int) {
	var from, to int
	for text := range strings.Lines(s.file(path).patch) {
		switch text[0] {
		case '@':
			fields := strings.Fields(text)
			fmt.Sscanf(fields[1], "-%d", &from)
			fmt.Sscanf(fields[2], "+%d", &to)
			hunk++
		case '-':
			from++
		case '+':
			if to == line {
				return hunk, 0
			}
			to++
		case ' ':
			if to == line {
				return hunk, from
			}
			from, to = from+1, to+1
		}
	}
	return 0, 0
}

func (s *server) file(path string) changedFile {
	if i := slices.IndexFunc(s.files, func(f changedFile) bool { return f.path == path }); i >= 0 {
		return s.files[i]
	}
	return changedFile{}
}

func (s *server) add(c storedComment) *storedComment {
	c.id = len(s.comments) + 1
	s.comments = append(s.comments, &c)
	return &c
}

// where lists the comments that are inline, or those that are not.
func (s *server) where(inline bool) []*storedComment {
	return slices.DeleteFunc(slices.Clone(s.comments), func(c *storedComment) bool { return (c.path != "") != inline })
}

func validBody(body string) bool { return body != "" && len([]rune(body)) <= 65536 }

// postComment handles a new comment on the request as a whole.
func (s *server) postComment(show func(*storedComment) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in struct{ Body string }
		if json.NewDecoder(r.Body).Decode(&in) != nil || !validBody(in.Body) {
			refuse(w, http.StatusUnprocessableEntity, "Body is invalid")
			return
		}
		reply(w, http.StatusCreated, show(s.add(storedComment{author: s.account, body: in.Body})))
	}
}

// editComment lets the token edit anyone's comment, as a maintainer's can.
func (s *server) editComment(inline bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in struct{ Body string }
		if json.NewDecoder(r.Body).Decode(&in) != nil || !validBody(in.Body) {
			refuse(w, http.StatusUnprocessableEntity, "Body is invalid")
			return
		}
		for _, c := range s.where(inline) {
			if thread := r.PathValue("thread"); strconv.Itoa(c.id) == r.PathValue("id") && (thread == "" || thread == fmt.Sprint("d", c.id)) {
				c.body = in.Body
				reply(w, http.StatusOK, object{"id": c.id})
				return
			}
		}
		refuse(w, http.StatusNotFound, "Not Found")
	}
}

func paginate[T any](w http.ResponseWriter, r *http.Request, items []T, show func(T) object) {
	size, page := 20, 1
	fmt.Sscan(r.FormValue("per_page"), &size)
	fmt.Sscan(r.FormValue("page"), &page)
	size = min(size, 100)
	if page*size < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?per_page=%d&page=%d>; rel="next"`, r.Host, r.URL.EscapedPath(), size, page+1))
	}
	shown := []object{}
	for _, item := range items[min((page-1)*size, len(items)):min(page*size, len(items))] {
		shown = append(shown, show(item))
	}
	reply(w, http.StatusOK, shown)
}

func reply(w http.ResponseWriter, status int, body any) {
	w.WriteHeader(status)
	json.NewEncoder(w).Encode(body)
}

func refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, object{"message": message})
}
