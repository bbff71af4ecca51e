// Package rt is what rewritten cells call. Each cell's plugin carries a copy of
// all that it can reach, so the work is done behind variables that the worker sets.
package rt

import (
	"context"
	"time"
)

// Alarm is not zero while some goroutine may have to stop. Loops load it
// atomically, and then call Check.
var Alarm uint32

// The worker's services. They stop a goroutine with runtime.Goexit, which runs
// its deferred calls and which no recover can swallow.
var (
	// Check stops the calling goroutine if its cell has been stopped.
	Check func()
	// Stopped returns a channel that is closed when the caller's cell is stopped.
	Stopped func() <-chan struct{}
	// Stop stops the calling goroutine.
	Stop func()
	// Step records that the cell's first n statements are done, and then checks.
	Step func(n int)
	// Settle comes between a call and the assignment of its results. It keeps
	// a call that was interrupted from overwriting a variable.
	Settle func(failed bool)
	// Declare lets the worker show and zero a variable.
	Declare func(symbol string, pointer any)
	// Result shows the values of the cell's last expression.
	Result func(values ...any)
	// Fail ends the cell with an error that it does not handle.
	Fail func(err error)
	// Exit stands for os.Exit.
	Exit func(code int)
	// Recover is deferred in each goroutine, and reports its panic.
	Recover func()
	// Context returns the ctx of the caller's cell.
	Context func() *context.Context
	// StartTimer and StopTimer serve %time.
	StartTimer, StopTimer func()
)

// Receive stands for <-c.
func Receive[T any](c <-chan T) T {
	v, _ := ReceiveOK(c)
	return v
}

// ReceiveOK stands for <-c where two values are wanted.
func ReceiveOK[T any](c <-chan T) (v T, ok bool) {
	select {
	case v, ok = <-c:
		return v, ok
	default:
	}
	select {
	case v, ok = <-c:
	case <-Stopped():
		Stop()
	}
	return v, ok
}

// Range stands for c in a range clause.
func Range[T any](c <-chan T) func(yield func(T) bool) {
	return func(yield func(T) bool) {
		for {
			if v, ok := ReceiveOK(c); !ok || !yield(v) {
				return
			}
		}
	}
}

// A Sender fixes a channel's element type before the value to send is seen,
// so that the value need only be assignable to it.
type Sender[T any] chan<- T

// To with Send stands for c <- v.
func To[T any](c chan<- T) Sender[T] { return c }

// Send sends v.
func (c Sender[T]) Send(v T) {
	select {
	case c <- v:
		return
	default:
	}
	select {
	case c <- v:
	case <-Stopped():
		Stop()
	}
}

// Sleep stands for time.Sleep.
func Sleep(d time.Duration) {
	timer := time.NewTimer(d)
	defer timer.Stop()
	Receive(timer.C)
}

// Guard wraps a function that a library will call in a new goroutine.
func Guard(f func()) func() {
	return func() {
		defer Recover()
		f()
	}
}

// Fatal makes log.Fatal of log.Print.
func Fatal(print func(...any)) func(...any) {
	return func(values ...any) {
		print(values...)
		Exit(1)
	}
}

// Fatalf makes log.Fatalf of log.Printf.
func Fatalf(printf func(string, ...any)) func(string, ...any) {
	return func(format string, values ...any) {
		printf(format, values...)
		Exit(1)
	}
}

// GuardError is Guard for an errgroup, to which a panic becomes an error.
func GuardError(f func() error) func() error {
	return func() (err error) {
		returned := false
		defer func() {
			if !returned {
				err = panicked{}
			}
		}()
		defer Recover()
		err = f()
		returned = true
		return err
	}
}

type panicked struct{}

func (panicked) Error() string { return "a goroutine of the group panicked" }
