import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { promisify } from "node:util";
import type { Triple } from "../../src/core/level";
import { invitationTo } from "../../src/net/invitation";
import type { Sight } from "./player";

export type Journal = "SQLite" | "PostgreSQL";

function setting(name: string, advice: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: ${advice}`);
  return value;
}

/** Makes a folder that is removed with its test. */
export async function tempFolder(t: TestContext): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "wayfare-test-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

/** Builds the module in a folder, with no client embedded, and returns its binary. */
export async function buildGame(t: TestContext, module: string): Promise<string> {
  const binary = join(await tempFolder(t), "game");
  await promisify(execFile)("go", ["build", "-ldflags=-s -w", "-o", binary], { cwd: module });
  return binary;
}

/** A real `wayfare serve`, which ends with its test. */
export class Server {
  /** Where the page is. It stays the same over a restart. */
  address = "";
  /** The private address that `wayfare edit` prints. */
  editorAddress = "";
  private token = "";
  private process: ChildProcess | undefined;

  private constructor(
    private readonly journalFlags: string[],
    private readonly serveFlags: string[],
    private readonly binary = setting("WAYFARE_BINARY", "run `make build`, and set it to the path of bin/wayfare"),
  ) {}

  /** `binary` is a game's own, in place of Wayfare's. Flags that start with "edit" run that command. */
  static async start(t: TestContext, journal: Journal, serveFlags: string[] = [], binary?: string): Promise<Server> {
    const advice = "run the tests under `go run ./internal/testdb/withdb`";
    const database = journal === "PostgreSQL" ? ["--database", setting("WAYFARE_TEST_DATABASE", advice)] : [];
    const data = await mkdtemp(join(tmpdir(), "wayfare-browser-"));
    const server = new Server(["--data", data, ...database], serveFlags, binary);
    t.after(async () => {
      await server.kill();
      await rm(data, { recursive: true });
    });
    await server.run();
    return server;
  }

  /** Serves the world.json among some files. */
  static async startWith(t: TestContext, files: Record<string, string | Buffer>, binary?: string): Promise<Server> {
    const folder = await tempFolder(t);
    for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
    return Server.start(t, "SQLite", ["--world", join(folder, "world.json")], binary);
  }

  /** Starts the process, and waits until it has printed its address. */
  async run(): Promise<void> {
    const listen = `${this.serveFlags.includes("--lan") ? "" : "127.0.0.1"}:${this.address ? new URL(this.address).port : 0}`;
    const editing = this.serveFlags[0] === "edit";
    const flags = [...(editing ? [] : ["serve"]), ...this.serveFlags, "--listen", listen, ...this.journalFlags];
    const child = (this.process = spawn(this.binary, flags, { stdio: ["ignore", "pipe", "pipe"] }));
    let notices = "";
    child.stderr.on("data", (chunk: Buffer) => (notices += chunk.toString()));
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      const address = /http:\/\/\S+/.exec(line)?.[0] ?? "";
      if (address.includes("#edit=")) this.editorAddress = address;
      else if (address) this.address = address;
      if (editing ? address.includes("#edit=") : address) return;
    }
    throw new Error(`wayfare serve ended without an address:\n${notices}`);
  }

  /** Ends the process as a power cut would, or with SIGTERM as an operator would. */
  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = undefined;
  }

  /** Puts a traveler somewhere in their room, in the air or on the ground there. */
  async carry({ room, self }: Sight, to: Triple, flying = false): Promise<void> {
    const headers = { Authorization: `Bearer ${(this.token ||= (await this.command("token")).trim())}` };
    const route = `${this.address}/edit/api/rooms/${invitationTo(room).room}/god`;
    for (const wish of [{ on: true, to }, ...(flying ? [] : [{ on: false }])]) {
      const answer = await fetch(route, {
        method: "POST",
        headers,
        body: JSON.stringify({ traveler: self.key, ...wish }),
      });
      if (!answer.ok) throw new Error(await answer.text());
    }
  }

  /** Rejects, with the findings, unless the journal is sound. */
  async audit(): Promise<void> {
    await this.command("audit");
  }

  /** Runs another command on the same journal, and returns what it printed. */
  async command(...words: string[]): Promise<string> {
    return (await promisify(execFile)(this.binary, [...words, ...this.journalFlags])).stdout;
  }
}
