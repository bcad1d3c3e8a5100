package review_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// gitHubRoutes serves the API below /api/v3, as GitHub Enterprise does.
func gitHubRoutes(s *server) http.Handler {
	const repo = " /api/v3/repos/acme/shop"
	show := func(c *storedComment) object {
		return object{"id": c.id, "body": c.body, "user": object{"login": c.author}}
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/v3/user", func(w http.ResponseWriter, _ *http.Request) {
		if strings.HasSuffix(s.account, "[bot]") {
			refuse(w, http.StatusForbidden, "Resource not accessible by integration")
			return
		}
		reply(w, http.StatusOK, object{"login": s.account})
	})
	mux.HandleFunc("POST /api/graphql", func(w http.ResponseWriter, r *http.Request) {
		var in struct{ Query string }
		if json.NewDecoder(r.Body).Decode(&in) != nil || strings.ReplaceAll(in.Query, " ", "") != "{viewer{login}}" {
			reply(w, http.StatusOK, object{"errors": []object{{"message": "Parse error"}}})
			return
		}
		reply(w, http.StatusOK, object{"data": object{"viewer": object{"login": s.account}}})
	})
	mux.HandleFunc("GET"+repo+"/pulls/7", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, object{"head": object{"sha": s.head}, "base": object{"sha": s.base, "repo": object{"html_url": s.URL + "/acme/shop"}}})
	})
	mux.HandleFunc("GET"+repo+"/compare/{range}", func(w http.ResponseWriter, r *http.Request) {
		if r.PathValue("range") != s.base+"..."+s.head {
			refuse(w, http.StatusNotFound, "Not Found")
			return
		}
		reply(w, http.StatusOK, object{"merge_base_commit": object{"sha": s.mergeBase}})
	})
	mux.HandleFunc("GET"+repo+"/pulls/7/files", func(w http.ResponseWriter, r *http.Request) {
		paginate(w, r, s.files[:min(len(s.files), 3000)], func(f changedFile) object {
			file := object{"filename": f.path, "status": "modified"}
			if f.oldPath == "" {
				file["status"] = "added"
			} else if f.oldPath != f.path {
				file["status"], file["previous_filename"] = "renamed", f.oldPath
			}
			if f.patch != "" {
				file["patch"] = f.patch
			}
			return file
		})
	})
	for kind, inline := range map[string]bool{"/pulls": true, "/issues": false} {
		mux.HandleFunc("GET"+repo+kind+"/7/comments", func(w http.ResponseWriter, r *http.Request) { paginate(w, r, s.where(inline), show) })
		mux.HandleFunc("PATCH"+repo+kind+"/comments/{id}", s.editComment(inline))
	}
	mux.HandleFunc("POST"+repo+"/issues/7/comments", s.postComment(show))
	mux.HandleFunc("POST"+repo+"/pulls/7/reviews", s.postGitHubReview)
	return mux
}

func (s *server) postGitHubReview(w http.ResponseWriter, r *http.Request) {
	var in struct {
		CommitID    string `json:"commit_id"`
		Event, Body string
		Comments    []struct {
			Path, Body, Side string
			Line             int
			StartLine        int    `json:"start_line"`
			StartSide        string `json:"start_side"`
		}
	}
	valid := json.NewDecoder(r.Body).Decode(&in) == nil && in.CommitID == s.head && in.Event == "COMMENT" && validBody(in.Body)
	for _, c := range in.Comments {
		hunk, _ := s.shown(c.Path, c.Line)
		valid = valid && hunk > 0 && c.Side == "RIGHT" && validBody(c.Body)
		if c.StartLine != 0 {
			startHunk, _ := s.shown(c.Path, c.StartLine)
			valid = valid && startHunk == hunk && c.StartLine < c.Line && c.StartSide == "RIGHT"
		}
	}
	if !valid {
		s.t.Errorf("GitHub would refuse this review: %+v", in)
		refuse(w, http.StatusUnprocessableEntity, "Line could not be resolved")
		return
	}
	for _, c := range in.Comments {
		s.add(storedComment{author: s.account, body: c.Body, path: c.Path, first: cmp.Or(c.StartLine, c.Line), last: c.Line})
	}
	s.reviews++
	reply(w, http.StatusOK, object{"id": s.reviews, "user": object{"login": s.account}})
}

func gitLabRoutes(s *server) http.Handler {
	const request = " /api/v4/projects/acme%2Fshop/merge_requests/7"
	show := func(c *storedComment) object {
		note := object{"id": c.id, "type": nil, "body": c.body, "author": object{"username": c.author}}
		if c.path != "" {
			note["type"] = "DiffNote"
		}
		return note
	}
	s.account = "project_bot"
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/v4/user", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, object{"username": s.account})
	})
	mux.HandleFunc("GET"+request, func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, object{
			"web_url":   s.URL + "/acme/shop/-/merge_requests/7",
			"diff_refs": object{"base_sha": s.mergeBase, "start_sha": s.base, "head_sha": s.head},
		})
	})
	mux.HandleFunc("GET"+request+"/diffs", func(w http.ResponseWriter, r *http.Request) {
		if size, _ := strconv.Atoi(r.FormValue("per_page")); size > 30 {
			refuse(w, http.StatusInternalServerError, "500 Internal Server Error")
			return
		}
		paginate(w, r, s.files, func(f changedFile) object {
			return object{"new_path": f.path, "old_path": cmp.Or(f.oldPath, f.path), "new_file": f.oldPath == "", "diff": f.patch}
		})
	})
	mux.HandleFunc("GET"+request+"/discussions", func(w http.ResponseWriter, r *http.Request) {
		paginate(w, r, s.comments, func(c *storedComment) object { return object{"id": fmt.Sprint("d", c.id), "notes": []object{show(c)}} })
	})
	mux.HandleFunc("POST"+request+"/discussions", s.postGitLabThread)
	mux.HandleFunc("POST"+request+"/notes", s.postComment(show))
	mux.HandleFunc("PUT"+request+"/notes/{id}", s.editComment(false))
	mux.HandleFunc("PUT"+request+"/discussions/{thread}/notes/{id}", s.editComment(true))
	return mux
}

func (s *server) postGitLabThread(w http.ResponseWriter, r *http.Request) {
	var in struct {
		Body     string
		Position object
	}
	err := json.NewDecoder(r.Body).Decode(&in)
	path, _ := in.Position["new_path"].(string)
	number, _ := in.Position["new_line"].(float64)
	line := int(number)
	hunk, oldLine := s.shown(path, line)
	want := object{
		"position_type": "text", "base_sha": s.mergeBase, "start_sha": s.base, "head_sha": s.head,
		"new_path": path, "old_path": cmp.Or(s.file(path).oldPath, path), "new_line": line,
	}
	if oldLine != 0 {
		want["old_line"] = oldLine
	}
	if err != nil || hunk == 0 || !validBody(in.Body) || fmt.Sprint(in.Position) != fmt.Sprint(want) {
		s.t.Errorf("GitLab would refuse the position %v; want %v", in.Position, want)
		refuse(w, http.StatusBadRequest, "line_code must be a valid line code")
		return
	}
	var below int
	_, fence, _ := strings.Cut(in.Body, "```suggestion")
	fmt.Sscanf(fence, ":-0+%d", &below)
	c := s.add(storedComment{author: s.account, body: in.Body, path: path, first: line, last: line + below})
	reply(w, http.StatusCreated, object{"id": fmt.Sprint("d", c.id), "notes": []object{{"id": c.id, "author": object{"username": c.author}}}})
}
