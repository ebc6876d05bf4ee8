package cli

import "github.com/alecthomas/kong"

const description = `A game server for shared physical worlds.

Examples:

	wayfare serve           play on this machine
	wayfare serve --lan     play with everyone on this network
	wayfare doctor          find out why it does not work
	wayfare backup FILE     copy everything, while people play`

var flagGroups = kong.Groups{
	"reach": "Reaching it", "certificates": "Certificates", "admission": "Admission", "nodes": "Several nodes", "operating": "Operating",
}

func (*serveCommand) Help() string {
	return `Examples:

	wayfare serve --lan
	wayfare serve --public 203.0.113.5 --passphrase amber-cart
	wayfare serve --domain game.example --database postgres://game@db/game
	wayfare serve --listen :4433 --public-origin https://game.example`
}

func (*editCommand) Help() string {
	return `The playtest ends with the command. --data and --database say where Publish stores a release. Examples:

	wayfare edit court.json
	wayfare edit meadow.json --template blank --lan`
}

func (*doctorCommand) Help() string {
	return `Give it the flags that you give to serve. It changes nothing. Example:

	wayfare doctor --domain game.example --database postgres://game@db/game`
}

func (*backupCommand) Help() string {
	return `Examples:

	wayfare backup monday.wayfare
	wayfare backup - --database postgres://game@db/game > monday.wayfare`
}

func (*restoreCommand) Help() string {
	return `Examples:

	wayfare restore monday.wayfare --data new-folder
	wayfare restore monday.wayfare --database postgres://game@db/game`
}

func (*completionCommand) Help() string {
	return `Put one of these in the shell's startup file:

	source <(wayfare completion bash)
	source <(wayfare completion zsh)
	wayfare completion fish | source`
}

func (*checkCommand) Help() string { return "Example:\n\n\twayfare check court.json west.json" }
func (*simCommand) Help() string   { return "Example:\n\n\twayfare sim crossing.json --every 30" }
func (*botsCommand) Help() string {
	return "Example:\n\n\twayfare bots http://localhost:7420 --count 64 --cross"
}
func (*upgradeCommand) Help() string { return "Example:\n\n\twayfare upgrade court --dry-run" }
