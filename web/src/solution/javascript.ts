// Runs a solution in JavaScript, as its judge would.

import * as leetcode from "../../../crates/stress/src/leetcode/leetcode.cjs";
import type { Submission } from "../engine/methods";
import type { Outcome } from "../engine/types";
import { HELPERS, withoutAwait } from "./node/await";
import { helpers, promiseOn } from "./node/loop";
import { Process } from "./node/process";
import { Unsupported } from "./node/unsupported";
import { inspect } from "./node/values";

type Program = (helpers: object) => (...module: unknown[]) => unknown;

const FILE = "solution.js";
/** A queue that grows for ever would take the whole page down, so it is stopped at this length. */
const LONGEST_ARRAY = 8_000_000;
/** A worker has these names and Node does not, so a solution may take them for variables. */
const HIDDEN =
  "caches, close, fonts, location, name, navigator, origin, postMessage, scheduler, self";

const OVERFLOW = /call stack size|too much recursion|out of memory|allocation failed/i;
/** A second run finds what the first has added to a built-in class. */
const LEFT_BEHIND = /redefine|unconfigurable|change value of a readonly/;

export function load({ code, site, signature }: Submission): (input: string) => Outcome {
  const name = signature?.[0];
  const found = name && `typeof ${name} === "undefined" ? module.exports.${name} : ${name}`;
  let program: Program;
  try {
    // The code starts on the first line, so that an error has the right line number.
    // biome-ignore lint/security/noGlobalEval: to run the user's own code is the point
    program = globalThis.eval(
      `(${HELPERS}, ${HIDDEN}) => function (require, module, exports, __filename, __dirname) {${withoutAwait(code)}
      ;return ${found} }\n//# sourceURL=${FILE}`,
    );
  } catch (error) {
    const line = (error as { loc?: { line: number } }).loc?.line;
    const message = String(error).replace(/ \(\d+:\d+\)$/, "");
    return () => ({ unusable: line ? `${message}\n    at ${FILE}:${line}` : message });
  }
  limitArrays();

  let process: Process;
  const promise = promiseOn(() => process.loop);
  const supplied = site === "leetcode" ? leetcode : null;

  const run = (input: string): Outcome => {
    const module = { exports: {} };
    const require = (path: string): unknown => supplied?.library(path) ?? process.require(path);
    Object.assign(require, { main: name ? {} : module });
    const main = (): unknown =>
      program(helpers).call(module.exports, require, module, module.exports, FILE, ".");
    if (name) return callOnEachLine(main(), name, input);
    const status = process.run(main);
    return status === 0 ? { printed: process.output } : { crashed: `exit status ${status}` };
  };

  return (input) => {
    process = new Process(name ? "" : input);
    const outcome = withGlobals(
      { ...supplied?.globals, ...process.globals, Promise: promise },
      () => {
        try {
          return run(input);
        } catch (error) {
          const text = describe(error);
          if (LEFT_BEHIND.test(text)) return { unusable: text };
          return OVERFLOW.test(text) ? { overflowed: text } : { crashed: text };
        }
      },
    );
    return Unsupported.first ? { unusable: describe(Unsupported.first) } : outcome;
  };
}

/** Runs with some more global names. Any that the solution adds are then taken away. */
function withGlobals(names: Record<string, unknown>, run: () => Outcome): Outcome {
  const scope: Record<string, unknown> = Object.assign(globalThis, names);
  const known = new Set(Object.keys(scope));
  const outcome = run();
  for (const name of Object.keys(scope)) if (!known.has(name)) delete scope[name];
  return outcome;
}

function callOnEachLine(solution: unknown, name: string, input: string): Outcome {
  if (typeof solution !== "function") return { unusable: `the code has no function \`${name}\`` };
  const lines = input.trim().split("\n");
  return { returned: lines.map((line) => inspect(solution(...JSON.parse(`[${line}]`)))) };
}

/** An error, with the lines of the first of the solution's own frames. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return `uncaught ${inspect(error)}`;
  const lines = Array.from((error.stack ?? "").matchAll(/solution\.js:(\d+)/g), ([, line]) => line);
  // WebKit's frames have no lines for such code, but the error itself has one.
  const { line, sourceURL = FILE } = error as { line?: number; sourceURL?: string };
  if (line && sourceURL === FILE) lines.push(String(line));
  const message = error instanceof Unsupported ? error.message : String(error);
  return [message, ...[...new Set(lines)].slice(0, 5).map((line) => `    at ${FILE}:${line}`)].join(
    "\n",
  );
}

function limitArrays(): void {
  const push = Array.prototype.push;
  Array.prototype.push = function (this: unknown[], ...values: unknown[]): number {
    if (this.length < LONGEST_ARRAY) return push.apply(this, values);
    throw new RangeError(`out of memory: an array has grown to ${LONGEST_ARRAY} items`);
  };
}
