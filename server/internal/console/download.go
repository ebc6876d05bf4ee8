package console

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

func (c *Console) downloadReplay(w http.ResponseWriter, r *http.Request) {
	c.download(w, r, order{Verb: readReplay}, ".replay")
}

func (c *Console) downloadTrace(w http.ResponseWriter, r *http.Request) {
	number, _ := strconv.Atoi(r.PathValue("trace")) // No trace is number 0.
	c.download(w, r, order{Verb: readTrace, Trace: number}, fmt.Sprintf("-%d.trace", number))
}

// download sends a file of a room's, from whichever node has it.
func (c *Console) download(w http.ResponseWriter, r *http.Request, o order, suffix string) {
	var number int64
	var chunk []byte
	var err error
	if o.Room, number, err = c.locate(r); err == nil {
		chunk, err = c.fetch(r.Context(), number, o)
	}
	if err != nil {
		answer(w, http.StatusBadRequest, failure{err.Error()})
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", strings.ReplaceAll(r.PathValue("room"), ":", "-")+suffix))
	for {
		if _, err := w.Write(chunk); err != nil || len(chunk) < chunkBytes {
			return
		}
		o.Offset += chunkBytes
		if chunk, err = c.fetch(r.Context(), number, o); err != nil {
			panic(http.ErrAbortHandler) // Or half a file would pass for a whole one.
		}
	}
}

func (c *Console) fetch(ctx context.Context, number int64, o order) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return c.send(ctx, number, o)
}
