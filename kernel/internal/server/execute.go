package server

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/output"
	"github.com/termhood/termhood/kernel/internal/render"
)

type executeRequest struct {
	Code         string            `json:"code"`
	Silent       bool              `json:"silent"`
	StoreHistory bool              `json:"store_history"`
	Expressions  map[string]string `json:"user_expressions"`
	AllowStdin   bool              `json:"allow_stdin"`
	StopOnError  bool              `json:"stop_on_error"`
}

type executeInput struct {
	Code  string `json:"code"`
	Count int    `json:"execution_count"`
}

type executeReply struct {
	status
	Count int `json:"execution_count"`
	*output.Failure
	Payload     []page                     `json:"payload,omitzero"`
	Expressions map[string]expressionReply `json:"user_expressions,omitzero"`
}

// A page is documentation for the front end's pager.
type page struct {
	Source string         `json:"source"`
	Data   map[string]any `json:"data"`
	Start  int            `json:"start"`
}

type expressionReply struct {
	status
	*output.Rich
	*output.Failure
}

// abortGrace lets the rest of a "Run All" arrive, when its first cell fails at once.
const abortGrace = 50 * time.Millisecond

func (s *Server) execute(ctx context.Context, r *request) (any, error) {
	q := executeRequest{StoreHistory: true, AllowStdin: true, StopOnError: true}
	if err := json.Unmarshal(r.Content, &q); err != nil {
		return executeReply{status: failed, Count: s.count, Failure: new(output.Fail(err))}, nil
	}
	if r.serial <= s.abortThrough {
		return executeReply{status: aborted, Count: s.count}, nil
	}
	s.sink.echoes.Store(0)
	payload, err := s.runCell(ctx, r, q)
	if !q.AllowStdin { // a headless client; a browser holds its echoes back until the kernel is idle
		s.sink.echoes.await(ctx)
	}
	if err == nil {
		return executeReply{status: ok, Count: s.count, Payload: payload, Expressions: s.evaluate(ctx, r, q.Expressions)}, nil
	}
	failure := output.Fail(err)
	if !q.Silent {
		s.publish(r, "error", failure)
		if q.StopOnError {
			// Marked before the reply goes, so that a request which answers the failure runs.
			time.Sleep(abortGrace)
			s.abortThrough = s.received.Load()
		}
	}
	return executeReply{status: failed, Count: s.count, Failure: &failure}, nil
}

func (s *Server) runCell(ctx context.Context, r *request, q executeRequest) (payload []page, err error) {
	// JupyterLab and VS Code say which cell this is, and which were deleted since the last request.
	var about struct {
		CellID       string   `json:"cellId"`
		DeletedCells []string `json:"deletedCells"`
	}
	_ = json.Unmarshal(r.Metadata, &about) // Other clients send no such metadata.
	cell := engine.Cell{Code: q.Code, ID: about.CellID, Deleted: about.DeletedCells, Queued: func() bool { return s.lastExecute.Load() > r.serial }}
	if q.StoreHistory && !q.Silent {
		s.count++
		cell.Count = s.count
		s.history = append(s.history, entry{count: s.count, code: q.Code})
	}
	if !q.Silent {
		s.publish(r, "execute_input", executeInput{q.Code, s.count})
	}
	if name, asks := output.Question(q.Code); asks {
		bundle := s.engine.Inspect(ctx, name, len(name))
		if bundle == nil {
			return nil, output.NoAnswer(name)
		}
		return []page{{Source: "page", Data: output.Encode(bundle).Data}}, nil
	}
	result := s.sink.direct(audience{request: r, count: s.count, silent: q.Silent, stdin: q.AllowStdin}, func() {
		err = s.engine.Execute(ctx, cell, s.sink)
	})
	if cell.Count > 0 && result != nil {
		s.history[len(s.history)-1].result = new(string(result[render.Plain]))
	}
	return []page{}, err
}

func (s *Server) evaluate(ctx context.Context, r *request, expressions map[string]string) map[string]expressionReply {
	replies := map[string]expressionReply{}
	for _, name := range slices.Sorted(maps.Keys(expressions)) {
		var err error
		result := s.sink.direct(audience{request: r, silent: true}, func() {
			err = s.engine.Execute(ctx, engine.Cell{Code: expressions[name]}, s.sink)
		})
		if err != nil {
			replies[name] = expressionReply{status: failed, Failure: new(output.Fail(err))}
		} else {
			replies[name] = expressionReply{status: ok, Rich: new(output.Encode(result))}
		}
	}
	return replies
}
