import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { puzzle, ROOT } from "./browser.js";
import { AMPLE, bench } from "./tester.js";
import { CHROMIUM_ONLY, site } from "./user.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const FLAWED = read("docs/examples/break-a-wall.py");

test("a wrong program in Python gets a small board, both answers and the input", async (t) => {
  const { page, run, field, press, go, sees, budget, requests } = await bench(t, "boj-2206");
  await budget(AMPLE);
  assert.ok(!requests.some((url) => url.includes("pyodide")));
  assert.match(await run("Python", FLAWED), /^Wrong answer.*known mistake/s);
  await page.locator(".board .piece").waitFor();
  const input = await field("Input");
  assert.ok(input.length < 60, input);
  const right = puzzle(["solve", "boj-2206", "--format", "answer"], input).trim();
  assert.equal(await field("Right answer"), right);
  assert.notEqual(await field("Your answer"), right);
  await budget(1);
  await press("Open in Solve");
  await press("Solve it");
  await sees(`The judge expects ${right}`);

  await go(-1);
  await sees("Wrong answer on this board");
  const mended = FLAWED.replace("key = (y, x)", "key = (y, x, walls)");
  const read = "import sys\ninput = iter(open(0).read().split('\\n')).__next__\n";
  assert.match(await run("Python", `${read}${mended}\nsys.exit()`), /^No fault found.*passes now/s);
});

test("a function in Python is called as its judge calls it", async (t) => {
  const { run } = await bench(t, "leetcode-1091");
  const method = "class Solution:\n  def shortestPathBinaryMatrix(self, grid: List[List[int]]):\n";
  assert.match(
    await run("Python", `${method}    return deque(grid)[99]`),
    /crashed.*line 3.*IndexError/s,
  );
  assert.match(await run("Python", "def f(:"), /could not be tested.*SyntaxError/s);
});

test("a right function in JavaScript passes", async (t) => {
  const { run, budget } = await bench(t, "programmers-169199");
  const code = read("crates/stress/tests/solutions/ricochet.js");
  assert.match(await run("JavaScript", code), /^No fault found.*does not prove/s);
  await budget(AMPLE);
  const deep = `function dive() { dive(); }\n${code}\nconst plain = solution;`;
  const dives = (condition) =>
    `${deep} solution = (rows) => (${condition} ? dive() : plain(rows));`;
  assert.match(
    await run("JavaScript", dives("rows.join().length > 500")),
    /^Your code could not be tested here on every board.*browser's stack/s,
  );
  assert.match(await run("JavaScript", dives("true")), /^Your code crashed/);
  assert.match(await run("JavaScript", "const solution = () => '1'"), /^Wrong answer.*'1'/s);
  assert.match(await run("JavaScript", "let other"), /no function `?solution/);
});

test("a program in JavaScript gets its input, and its errors have their lines", async (t) => {
  const { page, press, run, field } = await bench(t, "boj-2178");
  const readers = [
    'console.log("<" + require("fs").readFileSync("/dev/stdin").toString().trim() + ">")',
    `const lines = [], reader = require("readline").createInterface({ input: process.stdin });
     reader.on("line", (line) => lines.push(line)).on("close", () => {
       console.log("<%s>", lines.join("\\n"));
       process.exit();
     });`,
    'process.stdin.on("data", (all) => process.stdout.write("<" + all.toString().trim() + ">"))',
  ];
  for (const code of readers) {
    await run("JavaScript", code);
    assert.equal(await field("Your answer"), `<${(await field("Input")).trim()}>`);
  }
  assert.match(
    await run("JavaScript", "require('fs').readFileSync('in.txt')"),
    /crashed.*no file/s,
  );
  assert.match(await run("JavaScript", "\nnull.x"), /crashed.*TypeError.*solution.js:2/s);
  assert.match(
    await run("JavaScript", "(async () => {\nawait 1;\nnull.x })()"),
    /crashed.*solution.js:3/s,
  );
  assert.match(
    await run("JavaScript", "let a;\n\nlet b = ;\n"),
    /could not be tested.*SyntaxError/s,
  );
  await press("Go to line 3");
  assert.equal(await page.locator("textarea:focus").evaluate((box) => box.selectionStart), 17);
  assert.match(
    await run("JavaScript", "try { require('fs').fstatSync(0) } catch {}"),
    /could not be tested.*fs.fstatSync/s,
  );
});

test("a solution that never ends is stopped, and the page goes on", async (t) => {
  const { run, text, field, limit } = await bench(t, "boj-2178");
  await limit(1);
  for (const [language, code] of [
    ["JavaScript", "for (;;) console.log(1);"],
    ["Python", "while True: pass"],
  ]) {
    assert.match(await run(language, code), /^Time limit exceeded.*loops for ever/s);
    assert.match(await field("Input"), /^\d+ \d+\n/);
    assert.equal(await text(), code);
  }
  await limit(AMPLE);
  assert.match(await run("JavaScript", "for (const all = []; ; ) all.push(1);"), /out of memory/);
  assert.match(await run("JavaScript", "console.log(0)"), /^Wrong answer/);
});

test("to be slow in a browser on a large board is no fault", async (t) => {
  const { run, budget, limit } = await bench(t, "programmers-169199");
  await budget(AMPLE);
  await limit(2);
  const code = `${read("crates/stress/tests/solutions/ricochet.js")}
    const plain = solution;
    solution = (rows) => { while (rows.length > 20); return plain(rows); };`;
  assert.match(
    await run("JavaScript", code),
    /^Your code could not be tested here on every board.*more than 2 s.*was right on/s,
  );
});

test("a board that failed is tried first, so code that is still wrong does not pass", async (t) => {
  const { page, run, field, press, sees, budget } = await bench(t, "programmers-169199");
  await budget(AMPLE);
  const right = read("crates/stress/tests/solutions/ricochet.js");
  const wrongIf = (condition) =>
    `${right}\nconst plain = solution; solution = (rows) => (${condition}) + plain(rows);`;
  assert.match(await run("JavaScript", wrongIf("rows.length > 13")), /^Wrong answer/);
  const input = await field("Input");

  await budget(1);
  await press("Solve");
  await page.reload();
  await press("Test my code");
  await sees("Wrong answer on this board");
  // No hunt would come upon this one board again.
  const text = await run("JavaScript", wrongIf(`JSON.stringify(rows) === \`${input.trim()}\``));
  assert.match(text, /^Wrong answer.*still fails/s);
  assert.equal(await field("Input"), input);
  assert.match(await run("JavaScript", right), /^No fault found.*passes now/s);
});

test("the diagnosis is in Korean on the Korean page", async (t) => {
  const { run, press, sees, budget } = await bench(t, "boj-2206");
  await budget(AMPLE);
  await run("Python", FLAWED);
  await press("한국어");
  await sees("자주 하는 실수로 보입니다: visited에 칸만 있고, 부순 벽의 수가 없습니다");
});

test("code is kept, but is never in a link and never runs by itself", CHROMIUM_ONLY, async (t) => {
  const { page, press, pick, text, copy, sees } = await bench(t, "boj-2178");
  await pick("JavaScript");
  await page.fill("textarea", "for (;;);");
  assert.equal(await copy("Copy link"), `${site.home}#tab=test&problem=boj-2178&puzzle=maze`);
  await page.reload();
  assert.equal(await text(), "for (;;);");
  await sees("Paste your solution");
  await press("Find a failing board");
  await press("Stop");
  await sees("Stopped");
});

test("code can reach no other site", async (t) => {
  const reached = [];
  const other = createServer((request, response) =>
    response.end(String(reached.push(request.url))),
  );
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close());
  const { run, requests, errors } = await bench(t, "boj-2178");
  const code = `const request = new XMLHttpRequest();
    request.open("GET", "http://127.0.0.1:${other.address().port}/", false);
    request.send();`;
  assert.match(await run("JavaScript", code), /crashed.*NetworkError/s);
  assert.deepEqual(reached, []);
  // The browser lists the attempts that it refused.
  requests.length = 0;
  errors.length = 0;
});

test("other languages get the command", async (t) => {
  const { pick, sees } = await bench(t, "boj-2206");
  await pick("Another language");
  await sees("puzzle stress boj-2206 Main.java");
});
