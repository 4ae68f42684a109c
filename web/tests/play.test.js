import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, CHROMIUM_ONLY, PHONE, visit } from "./user.js";

async function play(t, name, board, options) {
  const user = await visit(t, `#puzzle=${name}`, options);
  await user.fill(board);
  await user.press("Play");
  await user.sees(/^0 \w+/);
  const played = async () => (await user.page.locator(".listing").allTextContents()).join();
  return {
    ...user,
    hasPlayed: (moves) => becomes(played, moves),
  };
}

test("keys play, undo and redo, and a reload loses no move", async (t) => {
  const { key, reload, sees, press, hasPlayed } = await play(
    t,
    "sokoban",
    "######\n#@-$.#\n######",
  );
  await key("ArrowRight");
  await hasPlayed("r");
  await key("Backspace");
  await hasPlayed("");
  await key("Control+y");
  await hasPlayed("r");
  await reload();
  await hasPlayed("r");
  await key("ArrowUp");
  await sees("That move is not possible");
  await key("ArrowRight");
  await sees("Solved!");
  await press("Restart");
  await hasPlayed("");
});

test("the optimum is hidden until it is asked for, and hints lead to it", async (t) => {
  const { page, sees, press } = await play(t, "ricochet", "R..\n...\n..G");
  assert.doesNotMatch(await page.textContent(".score"), /optimum|2/);
  await press("Hint");
  await page.locator(".board .hint .arrow").waitFor({ state: "attached" });
  assert.doesNotMatch(await page.textContent(".score"), /optimum|2/);
  await press("Show the optimum");
  await sees("The optimum is 2 moves");
  await press("Hint");
  await sees("The goal is 2 moves away");
  await press("Play the hint");
  await sees("The goal is 1 move away");
  await press("Play the hint");
  await sees("Solved! No solution is better");
});

test("a move that spoils the board is pointed out", async (t) => {
  const { press, sees } = await play(t, "sokoban", "######\n#.@$-#\n#----#\n######");
  await press("right");
  await sees("There is no way to the goal from here");
});

test("the mouse drags a piece as far as it goes, or chooses it and taps a cell", async (t) => {
  const { stroke, hasPlayed, sees } = await play(t, "rush-hour", "AA.B\n...B\n....\n....");
  await stroke([0, 3], [2, 3]);
  await hasPlayed("B+2");
  await stroke([0, 0]);
  await sees("A is chosen");
  await stroke([0, 3]);
  await hasPlayed("B+2 A+2");
  await sees("Solved!");
});

test("a finger taps a tile", CHROMIUM_ONLY, async (t) => {
  const { page, locate, sees } = await play(t, "sliding-tiles", "1 2\n0 3", PHONE);
  const { x, y } = await locate([1, 1]);
  await page.touchscreen.tap(x, y);
  await sees("Solved!");
});

test("a tile is dragged the way that it moves", async (t) => {
  const { stroke, sees } = await play(t, "sliding-tiles", "1 2\n0 3");
  await stroke([1, 1], [1, 0]);
  await sees("Solved!");
});

test("a new random board does not give its answer away", async (t) => {
  const { page, press, sees, text } = await play(
    t,
    "ricochet",
    "R...G\n".concat(".....\n".repeat(4)),
  );
  await press("New random board");
  await page.locator(".board .solid[d^=M]").waitFor();
  await press("Solve");
  assert.doesNotMatch(await text(), /expect/);
  await press("Solve it");
  await sees("Best solution");
});

test("a random board has the present size or a chosen one, and a difficulty", async (t) => {
  const { page, type, press, sees } = await play(t, "sliding-tiles", "1 2 3\n4 5 6\n7 0 8");
  const deal = async (difficulty) => {
    await page.getByLabel("Difficulty").selectOption(difficulty);
    await press("New random board");
    await page.getByRole("button", { name: "Hide the optimum" }).waitFor({ state: "detached" });
    await page.getByRole("button", { name: "New random board" }).waitFor();
    await press("Show the optimum");
    await sees(/The optimum is \d+ move/);
    return Number(/optimum is (\d+)/.exec(await page.textContent(".score"))[1]);
  };
  await press("Show the optimum");
  // No 8-puzzle needs more than 31 moves.
  assert.ok((await deal("Easy")) <= 11);
  await page.getByLabel("A board of 3 rows and 3 columns").waitFor();
  assert.ok((await deal("Hard")) > 20);
  await type("Rows", "2");
  await deal("Hard");
  await page.getByLabel("A board of 2 rows and 3 columns").waitFor();
});

test("? and Enter play a hint, whichever button was pressed last", async (t) => {
  const { page, press, key, sees, hasPlayed } = await play(t, "maze", "S...G");
  await press("Show the optimum");
  await key("?");
  await sees("Follow the arrow");
  await key("Enter");
  await hasPlayed("right");
  await page.getByRole("button", { name: "New random board" }).focus();
  await key("?");
  await sees("The goal is 3 moves away");
  await key("Enter");
  await hasPlayed("right right");
});

test("a solved level leads to the next, and each keeps its game", async (t) => {
  const levels = "#####\n#@$.#\n#####\n\n#######\n#@ $ .#\n#     #\n#######\n";
  const { page, press, stroke, level, hasPlayed } = await play(t, "sokoban", levels);
  await press("right");
  await press("Next level");
  await page.getByLabel("A board of 4 rows").waitFor();
  await stroke([1, 4]);
  await hasPlayed(/^[rd]{4}u$/);
  await level(1);
  await hasPlayed("R");
});

test("a block is dragged round a corner", async (t) => {
  const { stroke, hasPlayed } = await play(t, "sliding-blocks", "board: [ab, ..]\ngoal: [.., b.]");
  await stroke([0, 0], [1, 0], [1, 1]);
  await hasPlayed("a:dr");
});
