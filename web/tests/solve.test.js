import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { puzzle, ROOT } from "./browser.js";
import { becomes, CHROMIUM_ONLY, HARD, STILL, visit, whileTimeStands } from "./user.js";

const names = (...args) => puzzle(["list", ...args]).match(/^\S+/gm);

test("every puzzle and problem is there, and its example gets the command's answer", async (t) => {
  const { page, press, sees, text, choose } = await visit(t, "#puzzle=maze", STILL);
  const listed = await page
    .locator(".picker option")
    .evaluateAll((all) => all.map((it) => it.value));
  assert.deepEqual(listed.toSorted(), [...names(), ...names("--problems")].sort());
  for (const folder of readdirSync(join(ROOT, "puzzles")))
    assert.ok(listed.includes(folder), folder);

  for (const name of listed) {
    await choose(name);
    assert.equal(await page.evaluate(() => history.state.puzzle), name);
    const record = puzzle(["solve", name, "--format", "json"], await text()).split("\n")[0];
    const { cost, solution } = JSON.parse(record);
    await press("Solve it");
    await sees(new RegExp(`Best solution: ${cost.toLocaleString("en")} `));
    await page.locator(".film :is(.piece, .sprite)").first().waitFor();
    assert.equal(await page.getByLabel("Moves", { exact: true }).textContent(), solution);
  }
});

test(
  "a solution plays, pauses, steps both ways, and is copied and saved",
  CHROMIUM_ONLY,
  async (t) => {
    const { page, press, sees, enter, copy } = await visit(t, "#puzzle=ricochet");
    await enter("R..\n...\n..G\nDDD", 4, 3);
    await press("Solve it");
    await sees(/^2 \/ 2/);
    await press("One move back");
    await sees(/^1 \/ 2/);
    await press("To the start");
    await whileTimeStands(page, async () => {
      await press("Play the moves");
      await press("Pause");
    });
    await page.getByRole("slider").fill("0");
    await press("One move on");
    await sees(/^1 \/ 2/);
    assert.match(await copy("Copy the moves"), /^(right down|down right)$/);
    const [download] = await Promise.all([page.waitForEvent("download"), press("Save as SVG")]);
    assert.match(readFileSync(await download.path(), "utf8"), /^<svg .*Best solution: 2 moves/s);

    await enter("R..\n.G.\n...", 3, 3);
    await press("Solve it");
    await sees("No solution");
  },
);

test("a dropped collection becomes a list of levels, in any encoding", async (t) => {
  const { page, press, sees, drop } = await visit(t, "#puzzle=rush-hour");
  const level = (row, title) =>
    `${"#".repeat(row.length)}\r\n${row}\r\n${"#".repeat(row.length)}\r\nTitle: ${title}\r\n\r\n`;
  const levels = level("#@$.#", "하나") + level("#@$ .#", "<b>two</b>");
  await drop("levels.sok", Buffer.from(`\ufeff${levels}`, "utf16le"));
  await page.getByRole("combobox", { name: "Level", exact: true }).selectOption("2. <b>two</b>");
  assert.equal(
    await page.getByRole("combobox", { name: "Puzzle", exact: true }).inputValue(),
    "sokoban",
  );
  await press("Solve it");
  await sees("Best solution: 2 pushes");
  await page.getByRole("combobox", { name: "Level", exact: true }).selectOption("1. 하나");
  await press("Solve it");
  await sees(/Best solution: 1 push\b/);
});

test("a judge's input gets the judge's output", async (t) => {
  const { press, sees, enter } = await visit(t, "#puzzle=boj-2206");
  await enter("4 4\n0111\n1111\n1111\n1110", 4, 4);
  await press("Solve it");
  await sees("The judge expects -1");
});

test("an error points at its place, and a text is offered to the puzzles that read it", async (t) => {
  const { page, press, sees, text } = await visit(t, "#puzzle=ricochet");
  await page.fill("textarea", "R..\n.<G");
  await press("line 2, column 2");
  const selected = (box) => box.value.slice(box.selectionStart, box.selectionEnd);
  assert.equal(await page.locator("textarea:focus").evaluate(selected), "<");
  assert.equal(await page.textContent("mark"), "<");

  await page.fill("textarea", "#####\n#@$.#\n#####");
  await press("Sokoban");
  await press("Solve it");
  await sees("Best solution: 1 push");
  assert.equal(await text(), "#####\n#@$.#\n#####");
});

test("the missing cell of a short row is typed at the place of the error", async (t) => {
  const { page, fill, isText } = await visit(t, "#puzzle=ricochet");
  const board = (row) => `R...\n${"....\n".repeat(60)}${row}\n...G`;
  await fill(board("..."));
  await page.locator("textarea").evaluate((box) => box.scrollTo(0, 0));
  await page.getByRole("button", { name: /^line 62/ }).click();
  assert.ok((await page.locator("textarea").evaluate((box) => box.scrollTop)) > 500);
  await page.keyboard.type("D");
  await isText(board("...D"));
});

test("a warning points at its place", async (t) => {
  const { page, sees } = await visit(t, "#puzzle=sokoban");
  await page.fill("textarea", "######\n#@$..#\n######");
  await sees(/line \d, column \d/);
});

test("a search shows its bound, leaves the page usable, and stops", CHROMIUM_ONLY, async (t) => {
  const { page, press, sees, enter } = await visit(t, "#puzzle=sliding-tiles", STILL);
  await enter(HARD, 5, 5);
  // The second click falls on Stop.
  await page.getByRole("button", { name: "Solve it" }).dblclick({ delay: 100 });
  await page.getByRole("progressbar").waitFor();
  await sees(/needs at least \d+ moves/);
  await press("Play");
  await press("Solve");
  await press("Dark theme");
  await sees("Searching…");
  await sees(/Found \d+ moves, maybe not the best/);
  const workers = page.workers().length;
  await press("Stop");
  await sees("Stopped");
  await becomes(() => page.workers().length < workers, true);
  await sees(/Found \d+ moves, maybe not the best/);
  await sees("Copy the moves");
});

test("any solution can be asked for while a search runs", async (t) => {
  const { press, sees, enter } = await visit(t, "#puzzle=sliding-tiles", STILL);
  await enter(HARD, 5, 5);
  await press("Solve it");
  await press("Find any solution");
  await sees("Copy the moves");
  await sees(/Found \d+ moves, maybe not the best/);
});

test("a board that is too hard gives up within the memory, and offers any solution", async (t) => {
  const { page, press, sees, enter } = await visit(t, "#puzzle=sliding-blocks", STILL);
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "deviceMemory", { value: 1 / 16 }),
  );
  await page.reload();
  const board = ["abcde", "fghij", "klmn."].join("\n  ");
  const goal = ["nmlkj", "ihgfe", "dcab."].join("\n  ");
  await enter(`board: |\n  ${board}\ngoal: |\n  ${goal}\n`, 3, 5);
  await press("Solve it");
  await sees("Gave up at the memory limit");
  await sees(/needs at least \d+ moves/);
  await sees(/Find any solution|maybe not the best/);
});

test("a paste of 10 MB is refused, and the text stays", CHROMIUM_ONLY, async (t) => {
  const { page, press, sees, text } = await visit(t, "#puzzle=ricochet");
  const before = await text();
  await page.evaluate(() => navigator.clipboard.writeText("R........G\n".repeat(909_090)));
  await page.focus("textarea");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  await sees("That is 10 MB, and this page takes up to 3 MB");
  assert.equal(await text(), before);
  await press("Solve it");
  await sees("Best solution: 7 moves");
});

test("a board that is too large to draw is solved", async (t) => {
  const { sees, press, drop } = await visit(t, "#puzzle=boj-2206");
  await drop("input.txt", Buffer.from(`300 300\n${`${"0".repeat(300)}\n`.repeat(300)}`));
  await sees("too large to draw");
  await press("Solve it");
  await sees("The judge expects 599");
});

test("the analysis follows the edits, and marks the spare parts", async (t) => {
  const { page, enter } = await visit(t, "#puzzle=ricochet", STILL);
  const shows = (...values) =>
    becomes(() => page.locator(".analysis dd").allTextContents(), values);
  await enter("R.G\n.D.", 2, 3);
  await page.getByText("Analysis", { exact: true }).click();
  await shows("1 move", "4", "0", "2 moves", "1", "1", "0 pieces, 1 wall");
  assert.equal(await page.locator(".board .spare").count(), 1);

  await enter("R.GD.", 1, 5);
  await shows("1 move", "2", "0", "1 move", "1", "1", "none");
  assert.equal(await page.locator(".board .spare").count(), 0);
  await enter("RG.", 1, 3);
  await shows("No solution", "2", "2");
});

test("an analysis does not start again when something else changes", async (t) => {
  const { page, press, sees } = await visit(t, "#puzzle=ricochet", { lag: 1000 });
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    window.asked = [];
    Worker.prototype.postMessage = function (message) {
      window.asked.push(message.method);
      post.call(this, message);
    };
  });
  const count = () => page.evaluate(() => window.asked.filter((it) => it === "analyze").length);
  await page.getByText("Analysis", { exact: true }).click();
  await becomes(count, 1);
  await press("한국어");
  await press("English");
  await sees("Dead ends");
  assert.equal(await count(), 1);
});
