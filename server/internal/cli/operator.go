package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"time"
	"unicode/utf8"

	"github.com/wayfare/wayfare/server/internal/accounts"
	"github.com/wayfare/wayfare/server/internal/console"
)

// leastKeepReceipts is far above the time that any operation takes to settle.
const leastKeepReceipts = time.Hour

type operatorFlags struct {
	OperatorToken string        `group:"operating" placeholder:"TEXT" help:"What opens the console, metrics and profiles (default: the one that 'wayfare token' prints)."`
	LogFormat     string        `group:"operating" enum:"text,json" default:"text" help:"The log's form: ${enum}."`
	LogLevel      string        `group:"operating" enum:"debug,info,warn,error" default:"info" help:"The least that is logged: ${enum}."`
	KeepReceipts  time.Duration `group:"operating" default:"24h" placeholder:"TIME" help:"How long the journal keeps receipts, and the rows of spawned things that were destroyed (default: ${default})."`
}

func (f *operatorFlags) checkOperator() error {
	if n := utf8.RuneCountInString(f.OperatorToken); n > 0 && n < console.MinTokenLength {
		return fmt.Errorf("--operator-token has %d characters; allowed: %d or more", n, console.MinTokenLength)
	}
	if f.KeepReceipts < leastKeepReceipts {
		return fmt.Errorf("--keep-receipts is %v; allowed: %v or more", f.KeepReceipts, leastKeepReceipts)
	}
	return nil
}

func (f *operatorFlags) logger(out io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(f.LogLevel)) // The flag allows only levels.
	options := &slog.HandlerOptions{Level: level}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

type tokenCommand struct {
	journalFlags
	Rotate bool `env:"-" help:"Replace it first. Running nodes follow within a second."`
}

func (c *tokenCommand) Run(ctx context.Context, env Env) error {
	return c.operate(ctx, func(o accounts.Operator) error {
		token, err := console.StoredToken(ctx, o.Journal, c.Rotate)
		if err == nil {
			_, err = fmt.Fprintln(env.Stdout, token)
		}
		return err
	})
}
