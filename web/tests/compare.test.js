// An author changes a rule of a game, and sees what that does to its levels.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./browser.js";
import { becomes, STILL, visit } from "./user.js";

const GAME = readFileSync(join(ROOT, "docs/examples/ice.txt"), "utf8");
const withRule = (rule) => GAME.replace("\nWINCONDITIONS", `${rule}\n\nWINCONDITIONS`);
const SLIDING = withRule("[ > Stone | no Wall no Stone ] -> [ | > Stone ]");

async function shows(page, ...expected) {
  const rows = async () =>
    (await page.locator(".comparison tbody tr").allInnerTexts()).map((row) =>
      row.trim().replace(/\s+/g, " "),
    );
  await becomes(rows, expected);
}

test("a changed rule shows which levels became shorter, longer or unsolvable", async (t) => {
  const { page, press, sees, enter } = await visit(t, "#puzzle=puzzlescript", STILL);
  await enter(GAME, 1, 8);
  assert.equal(await page.locator(".board .sprite").count(), 6);

  await page.fill("textarea", withRule("[ > Stone | no Wal"));
  await sees("this rule has no ->");
  await page.fill("textarea", SLIDING);
  await shows(page, "1 4 1 shorter", "2 1 no solution now unsolvable", "3 7 12 longer");

  // A new level does not shift the others.
  await page.fill("textarea", SLIDING.replace("LEVELS\n", "LEVELS\n\nP*O#\n"));
  await shows(page, "1 1", "2 4 1 shorter", "3 1 no solution now unsolvable", "4 7 12 longer");
  await press("Compare with this version");
  await shows(page, "1 1", "2 1", "3 no solution", "4 12");
  await press("4");
  await page.getByLabel("A board of 5 rows").waitFor();
});

test("a pasted game is known by its text, and is played with its sprites", async (t) => {
  const { page, press, key, sees, drop } = await visit(t, "", STILL);
  await drop("ice.txt", Buffer.from(SLIDING));
  await page.getByLabel("A board of 1 row").waitFor();
  await press("Play");
  await sees("Hint");
  const stone = () => page.locator(".board .sprite path").last().getAttribute("d");
  assert.match(await stone(), /^M10 0/);
  await key("ArrowRight");
  await sees("Next level");
  assert.match(await stone(), /^M30 0/);
});
