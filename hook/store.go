package hook

import (
	"bytes"

	"github.com/runctx/runctx/internal/state"
)

// Store keeps a plugin's values, one plain file for each key, readable by their
// owner only. It is the store of "runctx state", and many processes may use it at
// once. Plugin names and keys are made of a-z, 0-9, ".", "_" and "-", and do not
// start with a dot.
type Store struct{ stateDir, plugin string }

// State returns a plugin's store under the calling host. If the name is bad or
// there is no StateDir, each of its methods says so.
func (e Event) State(plugin string) Store { return Store{e.StateDir, plugin} }

// Dir returns the store's folder, which the first Set creates.
func (s Store) Dir() (string, error) {
	store, err := state.Open(s.stateDir, s.plugin)
	return store.Dir(), err
}

// Get returns a value. For a missing key, the error matches [io/fs.ErrNotExist].
func (s Store) Get(key string) ([]byte, error) {
	var value bytes.Buffer
	err := s.with(func(store state.Store) error { return store.Get(key, &value) })
	return value.Bytes(), err
}

// Set stores a value. A reader sees the old value or the new one, never a part.
func (s Store) Set(key string, value []byte) error {
	return s.with(func(store state.Store) error { return store.Set(key, bytes.NewReader(value)) })
}

// Delete removes a key, if it is there.
func (s Store) Delete(key string) error {
	return s.with(func(store state.Store) error { return store.Delete(key) })
}

// List returns the keys, sorted.
func (s Store) List() (keys []string, err error) {
	err = s.with(func(store state.Store) error {
		keys, err = store.List()
		return err
	})
	return keys, err
}

func (s Store) with(do func(state.Store) error) error {
	store, err := state.Open(s.stateDir, s.plugin)
	if err != nil {
		return err
	}
	return do(store)
}
