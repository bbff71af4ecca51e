// The checker turns cells into plugins, and answers questions about their
// names. It is a process of its own so that the user's toolchain can build it:
// package go/types reads only the export data of the Go that it came with.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/termhood/termhood/kernel/internal/engine/build"
	"github.com/termhood/termhood/kernel/internal/engine/notebook"
	"github.com/termhood/termhood/kernel/internal/engine/wire"
)

type checker struct {
	conn     *wire.Conn[wire.Request, wire.Reply]
	dir      string
	builder  *build.Builder
	notebook *notebook.Notebook
	// pending and plugins belong to the cell that was built last.
	pending *notebook.Pending
	plugins build.Plugins
}

func main() {
	c := &checker{conn: wire.Parent[wire.Request, wire.Reply]()}
	cancel, done := func() {}, make(chan struct{})
	close(done)
	for {
		request, err := c.conn.Receive()
		if cancel(); err == nil && request.Kind == wire.RequestCancel {
			continue
		}
		if <-done; err != nil {
			os.RemoveAll(c.dir)
			return
		}
		ctx, stop := context.WithCancel(context.Background())
		cancel, done = stop, make(chan struct{})
		go func() {
			defer close(done)
			c.conn.Send(c.answer(ctx, request))
		}()
	}
}

func (c *checker) answer(ctx context.Context, request wire.Request) (reply wire.Reply) {
	defer func() {
		if p := recover(); p != nil {
			reply.Failure = wire.Fail("internal error", fmt.Sprint(p), string(debug.Stack()))
		}
	}()
	if request.Kind == wire.RequestStart {
		if err := c.start(ctx, *request.Setup); err != nil {
			reply.Failure = wire.Fail("error", err.Error())
		}
		return reply
	}
	c.builder.Notice = func(text string) { reply.Notices = append(reply.Notices, text) }
	if err := c.serve(ctx, request, &reply); err != nil {
		reply.Failure = c.notebook.Failure(err)
	}
	return reply
}

func (c *checker) start(ctx context.Context, setup wire.Setup) (err error) {
	c.dir = setup.Dir
	if c.builder, err = build.New(ctx, setup); err != nil {
		return err
	}
	c.builder.Status = func(text string) { c.conn.Send(wire.Reply{Status: text}) }
	c.notebook = notebook.New(c.builder, setup.Packages)
	return nil
}

func (c *checker) serve(ctx context.Context, request wire.Request, reply *wire.Reply) (err error) {
	switch request.Kind {
	case wire.RequestBuild:
		return c.build(ctx, request, reply)
	case wire.RequestRelink:
		c.plugins, err = c.builder.LinkWhole(ctx, c.plugins)
		reply.Plugins = c.plugins.Paths
	case wire.RequestPrefetch:
		err = c.builder.Prefetch(ctx)
	case wire.RequestCommit:
		c.builder.Loaded(c.plugins)
		reply.Effects = c.pending.Effects(request.Steps)
		reply.Release = c.notebook.Commit(c.pending, request.Steps, request.Hidden)
	case wire.RequestAbandon:
		c.builder.Panicked(c.plugins)
	case wire.RequestComplete:
		reply.Completion = c.notebook.Complete(ctx, request.Code, request.Offset)
	case wire.RequestInspect:
		reply.Text = c.notebook.Inspect(ctx, request.Code, request.Offset)
	case wire.RequestList:
		reply.Names = c.notebook.Names()
	case wire.RequestForget:
		reply.Release, err = c.notebook.Forget(request.Args)
	case wire.RequestAssign:
		reply.Text, err = c.notebook.Assignment(ctx, request.Name, request.Code)
	case wire.RequestExport:
		reply.Text, reply.NeedsModule, err = c.notebook.Export(ctx, request.Args)
	case wire.RequestSave:
		reply.Text, err = c.notebook.Definitions(ctx, request.Args)
	case wire.RequestGet:
		err = c.builder.Get(ctx, request.Args...)
	case wire.RequestRestart:
		c.builder.Restarted()
		reply.Names = c.notebook.Restarted()
	}
	return err
}

func (c *checker) build(ctx context.Context, request wire.Request, reply *wire.Reply) (err error) {
	if err := c.builder.Verify(ctx); err != nil {
		return err
	}
	if c.pending, err = c.notebook.Prepare(ctx, request.Name, request.Code); err != nil {
		return err
	}
	if c.plugins, err = c.builder.Link(ctx, c.pending.Unit); err != nil {
		return err
	}
	reply.Plugins, reply.Show, reply.Losses = c.plugins.Paths, c.pending.Show, c.pending.Notices
	if reply.Thin = c.plugins.Thin; c.plugins.NotThin != nil {
		reply.NotThin = c.plugins.NotThin.Error()
	}
	return nil
}
