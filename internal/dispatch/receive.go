package dispatch

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/runctx/runctx/internal/host"
)

// patience is how long a payload may take to begin. Some hosts leave standard
// input open and send nothing.
const patience = 2 * time.Second

var errNotBegun = errors.New("nothing arrived within 2s")

// input is as much as is known of what the host sent.
type input struct {
	// host is the best guess, and never nil.
	host *host.Host
	// event is nil unless its kind is known and its host is more than a guess.
	event *host.Event
	// nested is set if the input was an Event and not a host's payload.
	nested bool
	err    error
}

func (c *Call) receive(deadline time.Time) input {
	payload, err := readPayload(c.Stdin, deadline)
	var in input
	if err != nil {
		in.host, _ = host.Identify(c.View, nil, c.Hint)
		absent := errors.Is(err, host.ErrNoPayload) || errors.Is(err, errNotBegun)
		if !absent || c.Event == "" || c.Guard {
			in.err = fmt.Errorf("bad payload: %w", err)
		}
		// Variables alone may be an outer agent's, which a denial must not rest on.
		if c.Event != "" && (c.Hint != "" || !c.Guard) {
			in.event = in.host.Blank(c.Event, c.View)
		}
		return in
	}

	if inner, id, kind, ok := payload.Unwrap(); ok && c.Nestable {
		in.host, in.nested = host.ByID(id), true
		if inner.Empty() {
			in.event = in.host.Blank(kind, c.View)
		} else {
			in.event, err = in.host.Decode(inner, kind, c.View)
		}
	} else {
		in.host, _ = host.Identify(c.View, payload, c.Hint)
		in.event, err = in.host.Decode(payload, c.Event, c.View)
	}
	if err != nil {
		in.err = fmt.Errorf("bad payload: %w", err)
	}
	return in
}

// readPayload gives up on a reader that stalls. The read itself cannot be ended,
// but the process is about to be.
func readPayload(r io.Reader, deadline time.Time) (*host.Payload, error) {
	type result struct {
		payload *host.Payload
		err     error
	}
	done := make(chan result, 1)
	watched := &watchedReader{Reader: r}
	go func() {
		payload, err := host.ReadPayload(watched)
		done <- result{payload, err}
	}()

	timer := time.NewTimer(min(patience, time.Until(deadline)))
	defer timer.Stop()
	for {
		select {
		case got := <-done:
			return got.payload, got.err
		case <-timer.C:
		}
		switch left := time.Until(deadline); {
		case left <= 0:
			return nil, errors.New("it did not arrive whole before the time-out")
		case !watched.begun.Load():
			return nil, errNotBegun
		default:
			timer.Reset(left)
		}
	}
}

type watchedReader struct {
	io.Reader
	begun atomic.Bool
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if n > 0 {
		w.begun.Store(true)
	}
	return n, err
}
