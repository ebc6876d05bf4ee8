// Release builds Wayfare's archives, with their checksums. `make release` runs it, from the
// repository's root and once the browser client has been bundled.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const allTargets = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"

// shipped is what goes beside the binary.
var shipped = []string{"LICENSE", "README.md", "docs/*", "examples/*.json", "examples/deploy/*", "examples/puzzle/*.json", "examples/puzzle/*.lua"}

func main() {
	version := flag.String("version", "", "what the archives and --version call it")
	targets := flag.String("targets", allTargets, "systems and architectures")
	out := flag.String("out", "bin/release", "the folder to write")
	if flag.Parse(); *version == "" || strings.ContainsAny(*version, " /\\'\"") {
		fmt.Fprintln(os.Stderr, "release: give a version that can be in a file's name: make release VERSION=v1.0.0")
		os.Exit(2)
	}
	if err := release(*version, strings.Fields(*targets), *out); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version string, targets []string, out string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		name, archive, err := pack(version, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o644)
}

func pack(version, target string) (name string, archive []byte, err error) {
	folder := "wayfare-" + version + "-" + strings.ReplaceAll(target, "/", "-")
	program, suffix, write := "wayfare", ".tar.gz", tarball
	if strings.HasPrefix(target, "windows/") {
		program, suffix, write = "wayfare.exe", ".zip", zipFile
	}
	binary, err := build(version, target)
	if err != nil {
		return "", nil, err
	}
	text, err := notices(target)
	if err != nil {
		return "", nil, err
	}
	files := []file{{program, binary, 0o755}, {"THIRD-PARTY-NOTICES.txt", text, 0o644}}
	for _, pattern := range shipped {
		paths, _ := filepath.Glob(pattern) // The patterns are well formed.
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				return "", nil, err
			}
			files = append(files, file{filepath.ToSlash(path), data, 0o644})
		}
	}
	archive, err = write(folder, files)
	return folder + suffix, archive, err
}

func build(version, target string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "wayfare-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It is among the system's temporary files.
	binary, link := filepath.Join(dir, "wayfare"), "-s -w -X github.com/wayfare/wayfare/server/internal/version.stamp="+version
	if _, err := goFor(target, "build", "-tags", "bundled", "-ldflags", link, "-o", binary, "./cmd/wayfare"); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// goFor runs Go for a target, and returns what it printed.
func goFor(target string, args ...string) (string, error) {
	system, architecture, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}
