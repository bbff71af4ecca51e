package server

import (
	"context"
	"unicode/utf8"

	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/output"
)

// A cursor is a place in some code. Jupyter counts code points, and the engine bytes.
type cursor struct {
	Code     string `json:"code"`
	Position *int   `json:"cursor_pos"`
}

// offset takes a position that is missing or past the end as the end.
func (c cursor) offset() int {
	if c.Position != nil {
		n := 0
		for offset := range c.Code {
			if n >= *c.Position {
				return offset
			}
			n++
		}
	}
	return len(c.Code)
}

func (c cursor) position(offset int) int { return utf8.RuneCountInString(c.Code[:offset]) }

type completeReply struct {
	status
	Matches  []string `json:"matches"`
	Start    int      `json:"cursor_start"`
	End      int      `json:"cursor_end"`
	Metadata struct {
		// Types gives JupyterLab an icon and a signature for each match.
		Types []typedMatch `json:"_jupyter_types_experimental"`
	} `json:"metadata"`
}

type typedMatch struct {
	Start     int    `json:"start"`
	End       int    `json:"end"`
	Text      string `json:"text"`
	Kind      string `json:"type"`
	Signature string `json:"signature"`
}

func (s *Server) complete(ctx context.Context, _ *request, c cursor) any {
	found := s.engine.Complete(ctx, c.Code, c.offset())
	reply := completeReply{status: ok, Matches: []string{}, Start: c.position(found.Start), End: c.position(found.End)}
	reply.Metadata.Types = []typedMatch{}
	for _, m := range found.Matches {
		reply.Matches = append(reply.Matches, m.Text)
		reply.Metadata.Types = append(reply.Metadata.Types, typedMatch{reply.Start, reply.End, m.Text, m.Kind, m.Signature})
	}
	return reply
}

type inspectReply struct {
	status
	Found bool `json:"found"`
	output.Rich
}

func (s *Server) inspect(ctx context.Context, _ *request, c cursor) any {
	bundle := s.engine.Inspect(ctx, c.Code, c.offset())
	return inspectReply{ok, bundle != nil, output.Encode(bundle)}
}

type isCompleteReply struct {
	State  engine.Completeness `json:"status"`
	Indent *string             `json:"indent,omitempty"`
}

func (s *Server) isComplete(_ context.Context, _ *request, c cursor) any {
	if _, asks := output.Question(c.Code); asks {
		return isCompleteReply{State: engine.Complete}
	}
	state, indent := engine.IsComplete(c.Code)
	if state != engine.Incomplete {
		return isCompleteReply{State: state}
	}
	return isCompleteReply{state, &indent}
}
