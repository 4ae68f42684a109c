import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, CHROMIUM_ONLY, PHONE, STILL, visit } from "./user.js";

test("painting, dragging, resizing and undoing keep the text in step", async (t) => {
  const { page, type, press, pick, sees, enter, stroke, hasText, isText } = await visit(
    t,
    "#puzzle=ricochet",
  );
  await enter("R...\n....\n...G", 3, 4);
  await pick("wall");
  await stroke([1, 0], [1, 2]);
  await hasText("R... DDD. ...G");
  await pick("drag");
  await stroke([2, 3], [0, 3]);
  await hasText("R..G DDD. ....");
  await type("Rows", "4");
  await hasText("R..G DDD. .... ....");
  await press("Solve it");
  await sees("Best solution: 1 move");
  await press("Edit the board");
  for (let count = 0; count < 3; count++) await press("Undo");
  await isText("R...\n....\n...G");
  await page.keyboard.press("Control+y");
  await hasText("R... DDD. ...G");
});

test("a board that an edit has made invalid can be mended in the picture", async (t) => {
  const { press, pick, sees, enter, stroke, hasText } = await visit(t, "#puzzle=sokoban");
  await enter("######\n#@$.-#\n#----#\n######", 4, 6);
  await pick("box");
  await stroke([2, 3]);
  await sees("To finish the board");
  await press("goal");
  await stroke([2, 4]);
  await hasText("#--$.#");
  await press("Solve it");
  await sees("Best solution: 2 pushes");
});

test("the options come from the schema", async (t) => {
  const { page, type, press, sees, enter, hasText } = await visit(t, "#puzzle=sokoban");
  await enter("######\n#@-$.#\n######", 3, 6);
  await page.getByText("Options").click();
  await page.getByLabel("metric").selectOption("moves");
  await sees("metric: moves holds for every level");
  await press("Solve it");
  await sees("Best solution: 2 moves");

  await enter("puzzle: maze\nboard: [S#.G]", 1, 4);
  await type("breaks", "many");
  await sees("Error");
  await type("breaks", "1");
  await hasText("breaks: 1");
  await press("Solve it");
  await sees("Best solution: 3 moves");
});

test(
  "a game at the table is set up by touch, and goes on to the next round",
  CHROMIUM_ONLY,
  async (t) => {
    const user = await visit(t, "#puzzle=ricochet-robots", { ...PHONE, ...STILL });
    const { page, press, pick, sees, hasText, locate } = user;
    const tap = async (cell) => {
      const { x, y } = await locate(cell);
      await page.touchscreen.tap(x, y);
    };
    await press("Solve it");
    await sees("Best solution: 5 moves");
    await press("Next round");
    await hasText("green: [1, 12]");

    await tap([1, 4]);
    await hasText("target: {robot: red, at: [1, 4]}");
    await pick("blue");
    await tap([5, 5]);
    await hasText("blue: [5, 5]");
    await page.getByRole("button", { name: "top left" }).tap();
    await press("1B");
    await hasText('tiles: ["1B", "4B", "3B", "2B"]');
    // The walls of a tile are printed, so nothing changes them until the tiles are given up.
    assert.equal(await page.getByRole("radio", { name: "wall" }).count(), 0);
    assert.equal(await page.getByLabel("Rows", { exact: true }).count(), 0);
    await press("walls only");
    await pick("wall");
    await tap([0, 0.4]);
    await hasText("[0, 0, E]");
  },
);

test("the keyboard draws and drags, and each cell is told in words", async (t) => {
  const { page, pick, key, sees, enter, hasText } = await visit(t, "#puzzle=rush-hour");
  const keys = async (...names) => {
    for (const name of names) await key(name);
  };
  await enter("AA..\n....\n....\n....", 4, 4);
  await pick("car");
  await keys("Shift+Tab");
  await sees("Row 0, column 0: piece A");
  await keys("ArrowDown", "Shift+ArrowDown");
  await hasText("AA.. B... B... ....");
  await pick("drag");
  await page.focus(".board");
  await keys("Shift+ArrowRight");
  await hasText("AA.. .B.. .B.. ....");
  await pick("wall");
  await page.focus(".board");
  await keys("ArrowRight", "Enter");
  await hasText("AA.. .B.. .Bx. ....");
});

const level = (number) =>
  `; ${number}\r\n\r\n######\r\n#@$ .#\r\n#    #\r\n######\r\nAuthor: René\r\n\r\n`;
const COLLECTION = Array.from({ length: 155 }, (_, at) => level(at + 1)).join("");

test("a change of one cell or one option keeps the rest of a collection, byte for byte", async (t) => {
  const user = await visit(t, "#puzzle=sokoban");
  const { page, press, pick, sees, stroke, drop, saved } = user;
  const mended = COLLECTION.replace(level(7), level(7).replace("#    #", "##   #"));
  for (const encode of [
    (text) => Buffer.from(text, "latin1"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  ]) {
    await drop("many.xsb", encode(COLLECTION));
    await user.isText(COLLECTION.replaceAll("\r", ""));
    await user.level(7);
    await pick("wall");
    await stroke([2, 1]);
    await user.isText(mended.replaceAll("\r", ""));
    await sees("many.xsb");
    assert.deepEqual(await saved(), encode(mended));
  }

  await page.getByText("Options").click();
  await page.getByLabel("metric").selectOption("moves");
  await sees("holds for every level");
  assert.equal(await user.text(), mended.replaceAll("\r", ""));
  assert.equal(
    await page.getByRole("combobox", { name: "Level", exact: true }).locator("option").count(),
    155,
  );
  await user.level(155);
  await press("Solve it");
  await sees("Best solution: 2 moves");
});

test("a text is read whole, wherever its letters of several bytes fall", async (t) => {
  const { enter } = await visit(t, "#puzzle=ricochet");
  // The engine reads 64 KiB at a time.
  for (const row of ["R.G", "R..G", "R...G"]) {
    await enter(`board: |\n  ${row}\u200b\n# ${"가".repeat(30_000)}\n`, 1, row.length);
  }
});

test("typing in a file keeps its line breaks", async (t) => {
  const { page, drop, hasText, saved } = await visit(t, "#puzzle=ricochet");
  await drop("board.txt", Buffer.from("R..\r\n..G\n"));
  await hasText("R.. ..G");
  await page.focus("textarea");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("D..\n");
  assert.equal(String(await saved()), "R..\r\n..G\nD..\r\n");
});

test(
  "a swipe on the board scrolls, and only a finger that has rested draws",
  CHROMIUM_ONLY,
  async (t) => {
    const { page, pick, locate, text, hasText } = await visit(t, "#puzzle=sokoban", PHONE);
    const session = await page.context().newCDPSession(page);
    const swipe = async (from, to, rest) => {
      const [start, end] = [await locate(from), await locate(to)];
      // The page goes by the times of the events, so a busy machine makes no difference.
      const now = Date.now() / 1000;
      const send = (type, part, seconds) => {
        const touchPoints =
          part === null ? [] : [{ x: start.x, y: start.y + (end.y - start.y) * part }];
        return session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints,
          timestamp: now + seconds,
        });
      };
      await send("touchStart", 0, 0);
      for (let step = 1; step <= 8; step++) await send("touchMove", step / 8, rest + step / 50);
      await send("touchEnd", null, rest + 0.5);
    };
    const before = await text();
    for (const [tool, from] of [
      ["drag", [4, 0]],
      ["drag", [3, 1]],
      ["wall", [3, 2]],
    ]) {
      await pick(tool);
      await page.evaluate(() => scrollTo(0, 0));
      await swipe(from, [1, from[1]], 0);
      await becomes(() => page.evaluate(() => scrollY > 0), true);
    }
    assert.equal(await text(), before);
    await swipe([1, 1], [2, 1], 0.4);
    await hasText("##----# ##$$#-#");
  },
);

test("a board is drawn from nothing, with help that speaks of the tools", async (t) => {
  const { page, press, pick, sees, stroke, text } = await visit(t, "#puzzle=sliding-blocks");
  await press("Empty board");
  await sees("To finish the board, add");
  assert.doesNotMatch(await text(), /Klotski|expect/);
  assert.doesNotMatch(await page.textContent(".diagnoses"), /line \d|write/);
  await press("block");
  await sees("in one stroke");
  await stroke([0, 0], [0, 1]);
  await pick("goal");
  await sees("Draw from a block to where it must end");
  await stroke([0, 0], [3, 0]);
  await page.locator(".diagnosis").waitFor({ state: "detached" });
  await press("Solve it");
  await sees("Best solution: 1 move");
});
