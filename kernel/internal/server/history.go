package server

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

// History is kept only for the kernel's life, so there is one session.
const historySession = 1

type entry struct {
	count  int
	code   string
	result *string // as plain text
}

type historyRequest struct {
	Access  string `json:"hist_access_type"`
	Output  bool   `json:"output"`
	Session int    `json:"session"`
	Start   int    `json:"start"`
	Stop    int    `json:"stop"`
	N       *int   `json:"n"`
	Pattern string `json:"pattern"`
	Unique  bool   `json:"unique"`
}

type historyReply struct {
	status
	// History holds tuples: session, count, and the code or the pair of code and result.
	History [][3]any `json:"history"`
}

func (s *Server) recall(_ context.Context, _ *request, q historyRequest) any {
	reply := historyReply{ok, [][3]any{}}
	for _, e := range q.choose(s.history) {
		var cell any = e.code
		if q.Output {
			cell = []*string{&e.code, e.result}
		}
		reply.History = append(reply.History, [3]any{historySession, e.count, cell})
	}
	return reply
}

func (q historyRequest) choose(history []entry) []entry {
	wanted := q.filter()
	var chosen []entry
	seen := map[string]bool{}
	for _, e := range slices.Backward(history) {
		if q.N != nil && len(chosen) >= *q.N {
			break
		}
		if wanted(e) && (!q.Unique || !seen[e.code]) {
			chosen, seen[e.code] = append(chosen, e), true
		}
	}
	slices.Reverse(chosen)
	return chosen
}

func (q historyRequest) filter() func(entry) bool {
	switch {
	case q.Access == "range":
		ours := q.Session == 0 || q.Session == historySession
		return func(e entry) bool { return ours && e.count >= q.Start && (q.Stop <= 0 || e.count < q.Stop) }
	case q.Access == "search" && q.Pattern != "":
		glob := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(q.Pattern))
		pattern := regexp.MustCompile("(?s)^" + glob + "$")
		return func(e entry) bool { return pattern.MatchString(e.code) }
	}
	return func(entry) bool { return true }
}
