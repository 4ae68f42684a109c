import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { becomes, CHROMIUM_ONLY, site, visit } from "./user.js";

const BOARD = "name: 한글 <i>&\nboard: |\n  R..\n  ..G\n";
const linkTo = (text) => `#puzzle=ricochet&board=${deflateSync(text).toString("base64url")}`;
const address = (page) => page.evaluate(() => location.hash);

test("the address holds the board", async (t) => {
  const { page, enter } = await visit(t, "#puzzle=ricochet");
  await enter(BOARD, 2, 3);
  await becomes(() => address(page), /board=/);
  const friend = await visit(t, await address(page));
  assert.equal(await friend.text(), BOARD);
});

test(
  "a link is copied, with the options that its text has no place for",
  CHROMIUM_ONLY,
  async (t) => {
    const { page, enter, sees, copy } = await visit(t, "#puzzle=sokoban");
    await enter("######\n#@-$.#\n######", 3, 6);
    await page.getByText("Options").click();
    await page.getByLabel("metric").selectOption("moves");
    await sees("holds for every level");
    const friend = await visit(t, (await copy("Copy link")).slice(site.home.length));
    await friend.press("Solve it");
    await friend.sees("Best solution: 2 moves");
  },
);

test("a reload loses nothing, and Back works", async (t) => {
  const { page, press, go, text, hasText } = await visit(t, "#puzzle=ricochet");
  await page.fill("textarea", "half a bo");
  await page.reload();
  assert.equal(await text(), "half a bo");
  await press("Choose by picture");
  await page.getByRole("button", { name: "Sokoban" }).click();
  await press("Play");
  await go(-1);
  await hasText("puzzle: sokoban");
  await go(-2);
  await hasText("half a bo");
  await go(2);
  await hasText("puzzle: sokoban");
});

test("a broken link gets a message, and the user's board stays", async (t) => {
  const { page, enter, press, sees, text, hasText } = await visit(t, "#puzzle=ricochet");
  await enter("R.G", 1, 3);
  await becomes(() => address(page), /board=/);
  const own = await address(page);
  const good = linkTo(BOARD);
  const bomb = linkTo("#".repeat(20_000_000));
  for (const link of [
    good.slice(0, -6),
    `${good}!`,
    bomb,
    "#puzzle=chess",
    "#%",
    `${good}&level=x`,
  ]) {
    for (const isNewPage of [false, true]) {
      if (isNewPage) await page.goto("about:blank");
      await page.goto(site.home + link);
      await sees("This link is broken");
      assert.equal(await text(), "R.G");
      await press("Close");
      await becomes(() => address(page), own);
    }
  }
  await page.goto(site.home + good);
  await hasText("한글");
});

/** What the page of version 1 stored, and its links, for a game on the second level of a collection. */
const OLD = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url)));

test("the links of version 1 open", async (t) => {
  const { page, press, sees, text } = await visit(t, OLD.link);
  await page.getByLabel("A board of 3 rows and 7 columns").waitFor();
  await sees(/^0 pushes/);
  await press("Solve");
  assert.equal(await text(), OLD.state.text);

  const other = await visit(t, OLD.testLink);
  assert.equal(
    await other.page.getByRole("combobox", { name: "Problem", exact: true }).inputValue(),
    "boj-2206",
  );
  await other.press("Solve");
  assert.equal(await other.text(), OLD.state.text);
});

test("the board, the game and the code that version 1 stored are all there", async (t) => {
  const { page, press, sees, text } = await visit(t);
  // A new visit, and then a page that was open while the site changed.
  for (const state of [null, OLD.state]) {
    await page.goto(`${site.home}icon.svg`);
    await page.evaluate(
      ([storage, state, home]) => {
        sessionStorage.clear();
        localStorage.clear();
        Object.assign(localStorage, storage);
        history.replaceState(state, "", home);
      },
      [OLD.storage, state, site.home],
    );
    for (let load = 0; load < 2; load++) {
      await page.reload();
      await sees(/^1 push/);
      assert.equal(await page.getByLabel("Moves", { exact: true }).textContent(), "rR");
    }
    await press("Solve");
    assert.equal(await text(), OLD.state.text);
    await press("Test my code");
    assert.equal(await text(), "console.log(1)");
    assert.ok(await page.getByRole("radio", { name: "JavaScript" }).isChecked());
    await page.getByRole("button", { name: "Light theme" }).waitFor();
  }
});
