package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressLineEvery = 5 * time.Second

// progress shows a journal's: as a bar on a terminal, and elsewhere as a line now and then.
type progress struct {
	out   io.Writer
	bar   *progressbar.ProgressBar
	shown time.Time
}

func (p *progress) show(step string, done, total int64) {
	if done == 0 {
		p.begin(step, total)
	}
	if p.bar != nil {
		_ = p.bar.Set64(done) // It fails only if the terminal has gone.
	} else if done == 0 || done == total || time.Since(p.shown) > progressLineEvery {
		p.shown = time.Now()
		fmt.Fprintf(p.out, "%s: %d of %d rows\n", step, done, total)
	}
}

func (p *progress) begin(step string, total int64) {
	p.end()
	if file, ok := p.out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(step),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond))
	}
}

func (p *progress) end() {
	if p.bar != nil {
		p.bar = nil
		fmt.Fprintln(p.out)
	}
}
