package cli

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v3"
)

func deployFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../../examples/deploy/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(`\$\{\w+:[-?]([^}]*)\}`).ReplaceAllString(string(text), "$1")
}

// portOf parses a container's arguments as the program would, and returns the port that it then listens on.
func portOf(t *testing.T, args []string) string {
	t.Helper()
	var line commands
	if _, err := newParser(&line, kong.Exit(func(int) {})).Parse(args); err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	host, port, _ := net.SplitHostPort(line.Serve.listen())
	if host != "" {
		t.Errorf("%q listens only on %s", args, host)
	}
	return port
}

func TestTheDeploymentsPublishBothProtocolsAndAllowTimeToStop(t *testing.T) {
	for name, wanted := range map[string][]string{
		"Dockerfile":      {"\nUSER 65532:65532\n", "WAYFARE_LISTEN=:7420 ", "\nEXPOSE 7420/tcp 7420/udp\n"},
		"wayfare.service": {"\nUser=wayfare\n", "\nTimeoutStopSec=30\n"},
	} {
		for _, want := range wanted {
			if !strings.Contains(deployFile(t, name), want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
	t.Setenv("WAYFARE_LISTEN", ":7420")
	for name, nodes := range map[string]int{"compose.yaml": 1, "compose.region.yaml": 2} {
		var file struct {
			Services map[string]struct {
				Command, Ports []string
				Grace          string `yaml:"stop_grace_period"`
			}
		}
		if err := yaml.Unmarshal([]byte(deployFile(t, name)), &file); err != nil {
			t.Fatal(err)
		}
		if delete(file.Services, "database"); len(file.Services) != nodes {
			t.Errorf("%s has %+v", name, file)
		}
		for _, s := range file.Services {
			if both := fmt.Sprintf("%[1]s:%[1]s/tcp %[1]s:%[1]s/udp", portOf(t, s.Command)); strings.Join(s.Ports, " ") != both || s.Grace != "30s" {
				t.Errorf("%s has %+v", name, s)
			}
		}
	}
}

func TestTheKubernetesManifestsDoToo(t *testing.T) {
	type port struct {
		Name, Protocol string
		Target         string `yaml:"targetPort"`
		Number         string `yaml:"containerPort"`
	}
	var all struct {
		Spec struct {
			Ports    []port
			Template struct {
				Spec struct {
					Grace      int `yaml:"terminationGracePeriodSeconds"`
					Containers []struct {
						Args  []string
						Ports []port
					}
				}
			}
		}
	}
	for documents := yaml.NewDecoder(strings.NewReader(deployFile(t, "kubernetes.yaml"))); ; {
		if err := documents.Decode(&all); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
	}
	pod := all.Spec.Template.Spec
	number := portOf(t, pod.Containers[0].Args)
	if pod.Grace != 30 || !slices.Equal(pod.Containers[0].Ports, []port{{"tcp", "TCP", "", number}, {"udp", "UDP", "", number}}) ||
		!slices.Equal(all.Spec.Ports, []port{{"tcp", "TCP", "tcp", ""}, {"udp", "UDP", "udp", ""}}) {
		t.Errorf("got %+v", all)
	}
}
