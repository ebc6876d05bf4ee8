// Writes the page, its scripts and its styles to a folder. `wayfare bundle` adds wayfare.wasm.
import { copyFile, mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import process from "node:process";
import { build } from "esbuild";

const [folder, ...extra] = process.argv.slice(2);
const wasmExec = process.env.WASM_EXEC;
if (!folder || extra.length > 0 || !wasmExec) {
  process.stderr.write('usage: WASM_EXEC="$(go env GOROOT)/lib/wasm/wasm_exec.js" node build.mjs OUTDIR\n');
  process.exit(2);
}

const source = join(import.meta.dirname, "src");
const outdir = resolve(folder);
await mkdir(outdir, { recursive: true });
await build({
  entryPoints: { main: join(source, "main.ts"), style: join(source, "style.css"), wasm_exec: resolve(wasmExec) },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
for (const name of ["index.html", "icon.svg", "vista.svg"]) {
  await copyFile(join(source, name), join(outdir, name));
}
