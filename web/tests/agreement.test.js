// The page and the command give a solution the same verdict.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PUZZLE, ROOT } from "./browser.js";
import { AMPLE, bench } from "./tester.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

/** Baekjoon 2178, as a function of the whole input. */
const SEARCH = `function solve(text) {
  const [, ...rows] = text.trim().split("\\n");
  const far = rows.map((row) => [...row].map(() => 0)), queue = [[0, 0]];
  far[0][0] = 1;
  for (const [y, x] of queue)
    for (const [v, u] of [[y + 1, x], [y, x + 1], [y - 1, x], [y, x - 1]])
      if (rows[v]?.[u] === "1" && !far[v][u]) far[v][u] = far[y][x] + 1, queue.push([v, u]);
  return far.at(-1).at(-1);
}
const fs = require("fs"), readline = require("node:readline");
`;

const RIGHT_PROGRAMS = [
  `(async () => { try {
     const lines = []
     for await (const line of readline.createInterface({ input: process.stdin })) lines.push(line)
     await new Promise((resolve) => setTimeout(resolve, 1))
     console.log(solve(lines.join("\\n"))); process.exit(0)
   } catch (error) { console.log(error) } })()`,
  `const chunks = [];
   process.stdin.on("data", (chunk) => chunks.push(chunk)).on("end", () =>
     fs.writeSync(1, solve(Buffer.concat(chunks).toString()) + "\\n"));`,
  `global.text = ""; process.stdin.setEncoding("utf8");
   process.stdin.on("readable", () => { for (let part; (part = process.stdin.read()) !== null; ) text += part; });
   process.on("exit", () => console.log(solve(text)));`,
  `const { start } = require("repl"), { watch } = fs;
   fs.readFile(0, "utf8", (error, text) => { location = solve(text); process.stdout.write(String(location)); });`,
  `class Main {
     static async read(lines = []) {
       const reader = readline.createInterface(process.stdin).on("line", (line) => lines.push(line));
       await require("events").once(reader, "close");
       return lines.join("\\n");
     }
   }
   const answer = async (text) => ({ value: solve(await text) });
   Promise.all([answer(Main.read())]).then(([{ value }]) => console.log("%d", value)).finally(() => {});`,
];

const LEETCODE = `var shortestPathBinaryMatrix = function (grid) {
  const last = grid.length - 1, queue = new Queue();
  if (grid[0][0] === 0) queue.enqueue([0, 0, 1]);
  while (!queue.isEmpty()) {
    const [y, x, cells] = queue.dequeue();
    if (y === last && x === last) return cells;
    for (const v of _.range(y - 1, y + 2)) for (const u of _.range(x - 1, x + 2))
      if (grid[v]?.[u] === 0) grid[v][u] = 1, queue.enqueue([v, u, cells + 1]);
  }
  return -1;
};`;

const FLAWED = read("docs/examples/break-a-wall.py");
const WHOLE = 'console.log(solve(fs.readFileSync(0, "utf8")));';

/** By problem, each solution with its file's extension and its verdict. */
const SOLUTIONS = {
  "boj-2178": [
    ...RIGHT_PROGRAMS.map((program) => ["js", SEARCH + program, "right"]),
    ["js", SEARCH.replace(", [y - 1, x], [y, x - 1]", "") + WHOLE, "wrong"],
    ["js", SEARCH + WHOLE.replace(', "utf8"', ""), "crash"],
    ["js", `${SEARCH}${WHOLE} Promise.reject(new Error("lost"));`, "crash"],
    ["js", `${SEARCH}process.stdout.write(solve(fs.readFileSync(0, "utf8")));`, "crash"],
  ],
  "boj-2206": [
    ["py", FLAWED, "wrong"],
    ["py", FLAWED.replace("key = (y, x)", "key = (y, x, walls)"), "right"],
  ],
  "leetcode-1091": [
    ["js", LEETCODE, "right"],
    ["js", LEETCODE.replace("if (grid[0][0] === 0) ", ""), "wrong"],
    [
      "py",
      "class Solution(object):\n  def shortestPathBinaryMatrix(self, grid):\n    return xrange(1)",
      "untested",
    ],
  ],
};

/** The first that is in a report counts. */
const VERDICTS = {
  untested: /could not be tested/,
  right: /no fault/i,
  wrong: /wrong answer/i,
  crash: /crash/i,
};
const verdictIn = (report) =>
  Object.keys(VERDICTS).find((name) => VERDICTS[name].test(report)) ?? report;

for (const [problem, solutions] of Object.entries(SOLUTIONS)) {
  test(`the page and the command agree on solutions of ${problem}`, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "puzzle-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const { run, budget } = await bench(t, problem);
    for (const [extension, code, verdict] of solutions) {
      const file = join(folder, `solution.${extension}`);
      writeFileSync(file, code);
      const seconds = verdict === "right" ? 1 : AMPLE;
      const limits = `--budget ${seconds} --time-limit ${AMPLE} --max-side 200`.split(" ");
      const { stdout, stderr } = spawnSync(PUZZLE, ["stress", problem, file, ...limits], {
        encoding: "utf8",
      });
      await budget(seconds);
      const shown = await run(extension === "py" ? "Python" : "JavaScript", code);
      const verdicts = { command: verdictIn(stdout + stderr), page: verdictIn(shown) };
      assert.deepEqual(
        verdicts,
        { command: verdict, page: verdict },
        `${code}\n${stdout}${stderr}\n${shown}`,
      );
    }
  });
}
