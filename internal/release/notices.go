package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|.*-license$)`)

const moduleLines = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}	{{.Dir}}{{end}}{{end}}`

// notices returns the licences of all that is in a target's binary: Go, modules, and the page's npm packages.
func notices(target string) ([]byte, error) {
	server, serverErr := goFor(target, "list", "-deps", "-tags", "bundled", "-f", moduleLines, "./cmd/wayfare")
	client, clientErr := goFor("js/wasm", "list", "-deps", "-f", moduleLines, "./cmd/wasm")
	root, rootErr := goFor(target, "env", "GOROOT")
	page, pageErr := os.ReadFile("cmd/wayfare/bundle/licenses.txt")
	if err := errors.Join(serverErr, clientErr, rootErr, pageErr); err != nil {
		return nil, err
	}
	text := bytes.NewBufferString("Wayfare includes the following, each under its own licence.\n")
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq("Go\t"+root+"\n"+server+"\n"+client, "\n"))) {
		if name, dir, ok := strings.Cut(line, "\t"); ok {
			if err := appendLicences(text, name, dir); err != nil {
				return nil, err
			}
		}
	}
	return append(text.Bytes(), page...), nil
}

func appendLicences(text *bytes.Buffer, name, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return e.IsDir() || !licenceName.MatchString(e.Name()) })
	if len(entries) == 0 {
		return fmt.Errorf("%s has no licence file in %s", name, dir)
	}
	for _, entry := range entries {
		licence, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(text, "\n==== %s: %s\n\n%s", name, entry.Name(), licence)
	}
	return nil
}
