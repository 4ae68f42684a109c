// Bundles the page into target/web. `cargo xtask web` runs it, once the modules are in generated/.

import { cp, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { context } from "esbuild";

const SITE = resolve("../target/web");
const PYODIDE = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];

await rm(SITE, { recursive: true, force: true });
await cp("static", SITE, { recursive: true });
for (const name of ["engine", "files"])
  await cp(`generated/${name}_bg.wasm`, `${SITE}/${name}.wasm`);
for (const file of PYODIDE) await cp(`node_modules/pyodide/${file}`, `${SITE}/pyodide/${file}`);

const bundler = await context({
  entryPoints: {
    page: "src/main.tsx",
    worker: "src/engine/worker.ts",
    javascript: "src/solution/javascript.ts",
    python: "src/solution/python.ts",
  },
  outdir: SITE,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".py": "text" },
});
await bundler.rebuild();
console.log(`the page is in ${SITE}`);

if (parseArgs({ options: { serve: { type: "boolean" } } }).values.serve) {
  const { port } = await bundler.serve({ host: "127.0.0.1", servedir: SITE });
  console.log(`open http://127.0.0.1:${port}/ in a browser; Ctrl-C stops the server`);
} else {
  await bundler.dispose();
}
