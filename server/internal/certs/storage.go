package certs

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/caddyserver/certmagic"

	"github.com/wayfare/wayfare/journal"
)

const (
	folder = "acme"
	// A lock is extended while it is held, so that of a node that has died is soon free.
	lockLasts, lockPoll = 30 * time.Second, time.Second
)

// storage keeps certmagic's files as documents.
type storage struct {
	store *journal.Store
	held  sync.Map // For each name, the function that unlocks it.
}

func nameOf(key string) string { return path.Join(folder, key) }

func (s *storage) Store(ctx context.Context, key string, value []byte) error {
	return s.store.PutDocument(ctx, nameOf(key), value)
}

func (s *storage) Load(ctx context.Context, key string) ([]byte, error) {
	d, err := s.store.Document(ctx, nameOf(key))
	if errors.Is(err, journal.ErrUnknown) {
		return nil, fs.ErrNotExist
	}
	return d.Data, err
}

// within returns the file with a key, or those in that folder.
func (s *storage) within(ctx context.Context, key string) ([]journal.Document, error) {
	name := nameOf(key)
	found, err := s.store.Documents(ctx, name)
	found = slices.DeleteFunc(found, func(d journal.Document) bool { return d.Name != name && !strings.HasPrefix(d.Name, name+"/") })
	if err == nil && len(found) == 0 {
		err = fs.ErrNotExist
	}
	return found, err
}

func (s *storage) Delete(ctx context.Context, key string) error {
	found, err := s.within(ctx, key)
	for _, d := range found {
		err = errors.Join(err, s.store.DeleteDocument(ctx, d.Name))
	}
	return err
}

// Exists says yes if the journal cannot tell, since a no would have another certificate ordered.
func (s *storage) Exists(ctx context.Context, key string) bool {
	_, err := s.within(ctx, key)
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *storage) List(ctx context.Context, key string, recursive bool) (keys []string, err error) {
	found, err := s.within(ctx, key)
	for _, d := range found {
		rest := strings.TrimPrefix(d.Name, nameOf(key)+"/")
		if !recursive {
			rest, _, _ = strings.Cut(rest, "/")
		}
		keys = append(keys, path.Join(key, rest))
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}

func (s *storage) Stat(ctx context.Context, key string) (certmagic.KeyInfo, error) {
	found, err := s.within(ctx, key)
	if err != nil {
		return certmagic.KeyInfo{}, err
	}
	d := found[0]
	return certmagic.KeyInfo{Key: key, Modified: d.Changed, Size: int64(len(d.Data)), IsTerminal: d.Name == nameOf(key)}, nil
}

func (s *storage) Lock(ctx context.Context, key string) error {
	name, holder := nameOf(key), rand.Text()
	for {
		if held, err := s.store.TryLock(ctx, name, holder, lockLasts); err != nil {
			return err
		} else if held {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lockPoll):
		}
	}
	holding, release := context.WithCancel(context.WithoutCancel(ctx))
	var extending sync.WaitGroup
	extending.Go(func() { s.extend(holding, name, holder) })
	s.held.Store(name, func(ctx context.Context) error {
		release()
		extending.Wait()
		return s.store.Unlock(ctx, name, holder)
	})
	return nil
}

func (s *storage) extend(ctx context.Context, name, holder string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(lockLasts / 3):
			_, _ = s.store.TryLock(ctx, name, holder, lockLasts) // At worst two nodes order a certificate each.
		}
	}
}

func (s *storage) Unlock(ctx context.Context, key string) error {
	unlock, held := s.held.LoadAndDelete(nameOf(key))
	if !held {
		return fmt.Errorf("%s is not locked", key)
	}
	return unlock.(func(context.Context) error)(ctx)
}
