package protocol

import (
	"maps"
	"slices"
	"sync"
)

// table is a map by name that several threads may use at once.
type table[T any] struct {
	lock  sync.Mutex
	items map[string]T
}

// get gives the zero value for a name that is not there.
func (t *table[T]) get(name string) T {
	t.lock.Lock()
	defer t.lock.Unlock()
	return t.items[name]
}

func (t *table[T]) set(name string, item T) {
	t.lock.Lock()
	defer t.lock.Unlock()
	if t.items == nil {
		t.items = map[string]T{}
	}
	t.items[name] = item
}

func (t *table[T]) remove(name string) {
	t.lock.Lock()
	defer t.lock.Unlock()
	delete(t.items, name)
}

func (t *table[T]) all() []T {
	t.lock.Lock()
	defer t.lock.Unlock()
	return slices.Collect(maps.Values(t.items))
}
