// Serves the built site under a path of its own, and opens it in Chromium, or in Firefox if TEST_BROWSER says so.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = join(ROOT, "target/web");
export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";
/** The milliseconds for which a test waits for anything. */
export const PATIENCE = Number(process.env.TIMEOUT ?? 30_000);
/** To bring out races: the milliseconds by which each worker answers late, and each action is. */
const [SLOW_WORKERS, SLOW_USER] = [process.env.SLOW_WORKERS, process.env.SLOW_USER].map((it) =>
  Number(it ?? 0),
);
const PREFIX = "/any/path/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The `puzzle` command that is named in PUZZLE, or else the debug build. */
export const PUZZLE = process.env.PUZZLE ?? join(ROOT, "target/debug/puzzle");

export function puzzle(args, input) {
  const { error, stdout } = spawnSync(PUZZLE, args, { input, encoding: "utf8" });
  if (error) throw error;
  return stdout;
}

function launch() {
  const find = (...names) => spawnSync("which", names, { encoding: "utf8" }).stdout.split("\n")[0];
  if (!IS_FIREFOX)
    return chromium.launch({
      executablePath: process.env.CHROMIUM ?? find("chromium"),
      slowMo: SLOW_USER,
    });
  // This channel drives an ordinary Firefox, over WebDriver BiDi. The lock file holds Playwright at
  // 1.64, since later ones send a command that Firefox 153 does not know.
  const executablePath = process.env.FIREFOX ?? find("firefox-esr", "firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath, slowMo: SLOW_USER });
}

/** Runs in each page before its own code. Every test gets the same random boards. */
function prepare(lag) {
  let state = 1;
  Math.random = () => {
    state = (state * 48271) % 0x7fff_ffff;
    return state / 0x7fff_ffff;
  };
  if (lag === 0) return;
  const later = setTimeout;
  Object.defineProperty(Worker.prototype, "onmessage", {
    set(listener) {
      this.addEventListener("message", (event) => later(listener, lag, event));
    },
  });
}

export async function start() {
  const server = createServer(async ({ url }, response) => {
    const file = url.slice(PREFIX.length) || "index.html";
    const body = url.startsWith(PREFIX) && (await readFile(join(SITE, file)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "text/plain" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const home = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  const browser = await launch();

  /** A new visitor, with the addresses that its page asks for and the errors that it meets. */
  async function visit(link = "", { lag = SLOW_WORKERS, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      locale: "en",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
      // Firefox has no such permissions.
      ...(IS_FIREFOX && { permissions: [] }),
    });
    await context.addInitScript(prepare, lag);
    const page = await context.newPage();
    const [requests, errors] = [[], []];
    context.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.setDefaultTimeout(PATIENCE);
    await page.goto(home + link);
    await page.locator("main").waitFor();
    return { page, requests, errors };
  }

  /** The bytes of the files at some addresses, once they are compressed. */
  function weigh(requests) {
    const files = new Set(requests.filter((url) => url.startsWith(home)));
    const read = (url) => readFileSync(join(SITE, url.slice(home.length) || "index.html"));
    return [...files].reduce((sum, url) => sum + gzipSync(read(url)).length, 0);
  }

  async function close() {
    await browser.close();
    server.close();
  }
  return { home, visit, weigh, close };
}
