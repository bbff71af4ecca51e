package server

import (
	"context"
	"encoding/json"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/termhood/termhood/kernel/internal/message"
	"github.com/termhood/termhood/kernel/internal/output"
)

type kernelInfoReply struct {
	status
	Protocol       string              `json:"protocol_version"`
	Implementation string              `json:"implementation"`
	Version        string              `json:"implementation_version"`
	Language       output.LanguageInfo `json:"language_info"`
	Banner         string              `json:"banner"`
	Debugger       bool                `json:"debugger"`
	Help           json.RawMessage     `json:"help_links"`
}

// kernelInfo never waits for the engine: a client gives up on a kernel that is slow to answer.
func (s *Server) kernelInfo(context.Context, *request) (any, error) {
	reply := kernelInfoReply{
		status: ok, Protocol: message.Version, Implementation: output.KernelName, Language: output.Go,
		Banner: "termhood: Go, with the real compiler and values that stay. Run %help for more.",
		Help: json.RawMessage(`[{"text":"The Go specification","url":"https://go.dev/ref/spec"},` +
			`{"text":"Go's standard library","url":"https://pkg.go.dev/std"}]`),
	}
	reply.Language.Version = strings.TrimPrefix(runtime.Version(), "go")
	if build, known := debug.ReadBuildInfo(); known {
		reply.Version = build.Main.Version
	}
	return reply, nil
}

type restart struct {
	Restart bool `json:"restart"`
}

type shutdownReply struct {
	status
	restart
}

// shutdown's reply still goes out: Serve closes the sockets only when both its loops have ended.
func (s *Server) shutdown(_ context.Context, _ *request, q restart) any {
	s.stop()
	return shutdownReply{ok, q}
}
