// Writes the page, its scripts and its styles to a folder. `wayfare bundle` adds wayfare.wasm.
// GAME holds a game's client/main.ts, and INSTALLED the node_modules of that game, if GAME is a copy.
import { appendFile, copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import process from "node:process";
import { build } from "esbuild";

const [folder, game, installed = game, ...extra] = process.argv.slice(2);
const wasmExec = process.env.WASM_EXEC;
if (!folder || extra.length > 0 || !wasmExec) {
  process.stderr.write(
    'usage: WASM_EXEC="$(go env GOROOT)/lib/wasm/wasm_exec.js" node build.mjs OUTDIR [GAME [INSTALLED]]\n',
  );
  process.exit(2);
}

const source = join(import.meta.dirname, "src");
const outdir = resolve(folder);
const gameFiles = [".png", ".jpg", ".svg", ".glb", ".ogg", ".mp3", ".woff2"];

/** Has src/author/source.ts load the game's module, and gives it and its packages the page's copy of three. */
const gamePlugin = {
  name: "game",
  setup(esbuild) {
    esbuild.onLoad({ filter: /[\\/]src[\\/]author[\\/]source\.ts$/ }, () => ({
      contents: `import { Extension } from ${JSON.stringify(join(source, "author", "extension.ts"))};
        export const source = { load: () => import("./client/main.ts"), Extension };`,
      resolveDir: resolve(game),
    }));
    esbuild.onResolve({ filter: /^three($|\/)/ }, ({ path, pluginData }) =>
      pluginData
        ? undefined
        : esbuild.resolve(path, { kind: "import-statement", resolveDir: source, pluginData: true }),
    );
  },
};

/** The licences of the npm packages that some files are in. */
async function licencesOf(files) {
  const folders = files.flatMap((file) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? []);
  let text = "";
  for (const folder of new Set(folders.sort())) {
    const { name, version } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
    for (const file of (await readdir(folder)).filter((file) => /^licen[cs]e([.-]|$)/i.test(file))) {
      text += `\n==== ${name} ${version}: ${file}\n\n${await readFile(join(folder, file), "utf8")}`;
    }
  }
  return text;
}

await mkdir(outdir, { recursive: true });
const { metafile } = await build({
  entryPoints: {
    main: join(source, "main.ts"),
    style: join(source, "style.css"),
    editor: join(source, "editor", "editor.css"),
    wasm_exec: resolve(wasmExec),
  },
  outdir,
  bundle: true,
  minify: true,
  splitting: true,
  chunkNames: "chunk-[hash]",
  format: "esm",
  target: "es2022",
  logLevel: "warning",
  metafile: true,
  ...(game && {
    absWorkingDir: resolve(game),
    plugins: [gamePlugin],
    nodePaths: [resolve(installed, "client", "node_modules"), resolve(installed, "node_modules")],
    loader: Object.fromEntries(gameFiles.map((extension) => [extension, "file"])),
    // So that the console names a game's own files and lines.
    sourcemap: "linked",
    sourcesContent: false,
  }),
}).catch((error) => {
  if (!error.errors) throw error;
  process.exit(1); // esbuild has said why.
});
if (Object.values(metafile.outputs).some(({ cssBundle }) => cssBundle)) {
  await appendFile(join(outdir, "style.css"), await readFile(join(outdir, "main.css")));
  await rm(join(outdir, "main.css"));
}
// Apart, so that a player downloads none of it.
const operators = await build({
  entryPoints: { console: join(source, "console", "main.ts") },
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
  metafile: true,
});
await writeFile(
  join(outdir, "licenses.txt"),
  await licencesOf([
    ...Object.keys(metafile.inputs).map((input) => resolve(game ?? ".", input)),
    ...Object.keys(operators.metafile.inputs).map((input) => resolve(input)),
  ]),
);
for (const name of ["index.html", "icon.svg", "vista.svg"]) {
  await copyFile(join(source, name), join(outdir, name));
}
