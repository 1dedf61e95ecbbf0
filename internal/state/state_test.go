package state

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"
)

const valueSize = 64 << 10

// TestMain lets the test binary be another process that uses a store.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "worker" {
		os.Exit(m.Run())
	}
	s, letter := Store{os.Args[2]}, os.Args[3]
	if letter == "stdin" {
		panic(s.Set("key", os.Stdin))
	}
	for range 20 {
		var got bytes.Buffer
		if err := errors.Join(s.Set("key", strings.NewReader(strings.Repeat(letter, valueSize))), s.Get("key", &got)); err != nil {
			panic(err)
		}
		if got.Len() == 0 || bytes.Count(got.Bytes(), got.Bytes()[:1]) != valueSize {
			panic("read a torn value")
		}
	}
}

func worker(t *testing.T, s Store, letter string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return exec.Command(self, "worker", s.dir, letter)
}

func withOldValue(t *testing.T) Store {
	s := Store{filepath.Join(t.TempDir(), "plugin")}
	if err := s.Set("key", strings.NewReader("old")); err != nil {
		t.Fatal(err)
	}
	return s
}

func checkOldValue(t *testing.T, s Store) {
	t.Helper()
	var got strings.Builder
	keys, err := s.List()
	if err := errors.Join(err, s.Get("key", &got)); err != nil || got.String() != "old" || !slices.Equal(keys, []string{"key"}) {
		t.Errorf("got %q, keys %q, %v; want only the old value", &got, keys, err)
	}
}

func TestSixteenProcessesRaceOnOneKey(t *testing.T) {
	s := Store{filepath.Join(t.TempDir(), "plugin")}
	var wg sync.WaitGroup
	for _, letter := range "abcdefghijklmnop" {
		wg.Go(func() {
			if output, err := worker(t, s, string(letter)).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
	wg.Wait()
}

func TestAKilledWriterLeavesTheOldValue(t *testing.T) {
	s := withOldValue(t)
	cmd := worker(t, s, "stdin")
	stdin, err := cmd.StdinPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	// More than a pipe holds, so the writer has stored a part when this returns.
	_, err = stdin.Write(make([]byte, 4<<20))
	if err := errors.Join(err, cmd.Process.Kill()); err != nil || cmd.Wait() == nil {
		t.Fatal("the writer was not killed: ", err)
	}
	checkOldValue(t, s)

	drafts, _ := filepath.Glob(filepath.Join(s.dir, draftPrefix+"*"))
	if len(drafts) != 1 {
		t.Fatalf("drafts = %q, want one", drafts)
	}
	long := time.Now().Add(-2 * abandoned)
	if err := errors.Join(os.Chtimes(drafts[0], long, long), s.Set("key", strings.NewReader("new"))); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(drafts[0]); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the abandoned draft was kept: %v", err)
	}
}

func TestAFailedWriteLeavesTheOldValue(t *testing.T) {
	s := withOldValue(t)
	if err := s.Set("key", io.MultiReader(strings.NewReader("part"), iotest.ErrReader(io.ErrClosedPipe))); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
	checkOldValue(t, s)
	if entries, _ := os.ReadDir(s.dir); len(entries) != 1 {
		t.Errorf("left %v", entries)
	}
}

func TestNoNameLeavesTheFolder(t *testing.T) {
	s := withOldValue(t)
	for _, name := range []string{"", ".", "..", "../x", "a/b", `a\b`, "/etc", ".hidden", "Upper", "a b", "a\x00", "é", "c:", strings.Repeat("a", 300)} {
		_, err := Open(s.dir, name)
		for i, err := range []error{err, s.Set(name, strings.NewReader("x")), s.Get(name, io.Discard), s.Delete(name)} {
			if err == nil || !strings.HasPrefix(err.Error(), "bad ") {
				t.Errorf("%q, call %d: got %v", name, i, err)
			}
		}
	}
	checkOldValue(t, s)
}
