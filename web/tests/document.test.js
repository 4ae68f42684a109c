// The page loses no work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, STILL, site, visit } from "./user.js";

const JAM = "AA.B\n...B\n....\n....";
const PNG = Buffer.from(
  "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489",
  "hex",
);

test("the first screen says what the page does, and shows the puzzles by their known names", async (t) => {
  const { page, sees, hasText } = await visit(t);
  await sees("The shortest solution to a grid puzzle");
  for (const name of ["15-puzzle", "Rush Hour", "Sokoban", "Klotski"]) {
    await page.getByRole("button", { name }).locator(".piece").first().waitFor();
  }
  await page.getByRole("button", { name: "Klotski" }).click();
  await hasText("puzzle: sliding-blocks");
});

test("a first paste finds its puzzle, and one with a mistake waits to be told", async (t) => {
  const { page, press, sees, isText } = await visit(t);
  await page.fill("textarea", "#####\n#@$.#\n#####");
  await press("Solve it");
  await sees("Best solution: 1 push");

  await press("Choose by picture");
  await page.fill("textarea", "R..\n.<\n..G");
  await sees("No puzzle can read this yet");
  assert.doesNotMatch(await page.textContent("main"), /robots`|Error/);
  await page.getByRole("button", { name: "Sliding robot" }).click();
  await sees("line 2, column");
  await isText("R..\n.<\n..G");
});

test("a board that was pasted stays when its puzzle or its problem is chosen", async (t) => {
  const { page, press, sees, choose, isText } = await visit(t, "#puzzle=ricochet-robots", STILL);
  for (const [board, name, answer] of [
    [JAM, "rush-hour", "Best solution: 2 moves"],
    ["1 4\n0110", "boj-2206", "The judge expects -1"],
    ["000\n000\n000", "race-track", "Best solution: 900 won"],
  ]) {
    await page.fill("textarea", board);
    await choose(name);
    await press("Solve it");
    await sees(answer);
    await isText(board);
  }
  // So does one with a mistake in it.
  await page.fill("textarea", "C..\n.?C");
  await choose("laser");
  await sees("line 2, column 2");
  await isText("C..\n.?C");
});

test("Undo brings back the text that a file replaced, and a picture replaces none", async (t) => {
  const { page, press, sees, drop, isText } = await visit(t, "#puzzle=rush-hour");
  await page.fill("textarea", JAM);
  await drop("level.xsb", Buffer.from("#####\n#@$.#\n#####"));
  await isText("#####\n#@$.#\n#####");
  await drop("photo.png", PNG);
  await sees("photo.png is not a text file");
  await press("Test my code");
  await press("Undo");
  await isText(JAM);
  assert.equal(
    await page.getByRole("combobox", { name: "Puzzle", exact: true }).inputValue(),
    "rush-hour",
  );
});

test("another tab, level or puzzle takes no solution, game, drawing or history away", async (t) => {
  const user = await visit(t, "#puzzle=maze", STILL);
  const { page, press, pick, sees, choose, level, stroke, hasText, isText } = user;
  await press("Empty board");
  await page.getByLabel("A board of 6 rows").waitFor();
  await pick("wall");
  await stroke([1, 0], [1, 2]);
  await hasText("###...");
  const drawing = await user.text();

  await choose("sokoban");
  await hasText("puzzle: sokoban");
  await page.fill("textarea", "######\n#@$ .#\n######\n\n#####\n#@$.#\n#####");
  await press("Solve it");
  await sees("Best solution: 2 pushes");
  await press("Play");
  await press("right");
  await sees(/^1 push/);
  await level(2);
  await sees(/^0 pushes/);
  await choose("maze");
  await press("Solve");
  await isText(drawing);

  await page.reload();
  await choose("sokoban");
  await level(1);
  await sees("Best solution: 2 pushes");
  await press("Play");
  await sees(/^1 push/);
  // The two choices of a puzzle, the move, the paste, a third choice, and the stroke.
  for (let count = 0; count < 6; count++) await press("Undo");
  await press("Solve");
  await isText(drawing.replace("###", "..."));
});

test("a run of keys is undone as one, in the box too, and so is code", async (t) => {
  const { page, press, drop, isText } = await visit(t, "#tab=test&problem=boj-2178");
  await page.clock.setFixedTime(0xffff_ffff);
  await page.fill("textarea", "print(");
  await page.keyboard.type("12)");
  await drop("other.py", Buffer.from("pass"));
  await isText("pass");
  await press("Solve");
  await press("Undo");
  await isText("print(12)");
  await page.focus("textarea");
  await page.keyboard.press("Control+z");
  await isText("print(");
});

test("what is done before the engine has answered keeps its order", async (t) => {
  const { page, key, sees, text, isText } = await visit(t, "#puzzle=rush-hour", { lag: 300 });
  await page.fill("textarea", JAM);
  await page.keyboard.press("Control+Enter");
  await sees("Best solution: 2 moves");

  const file = { name: "jam.txt", mimeType: "text/plain", buffer: Buffer.from("AA..\n....") };
  await page.setInputFiles("input[type=file]", file);
  await page.keyboard.press("Control+z");
  assert.equal(await text(), JAM);
  await key("Control+y");
  await isText("AA..\n....");
});

test("two open pages keep each other's work, and a link does not replace a stored board", async (t) => {
  const { page } = await visit(t, "#puzzle=rush-hour");
  const open = async (link) => {
    const other = await page.context().newPage();
    await other.goto(site.home + link);
    await other.locator("textarea").waitFor();
    return other;
  };
  const isStored = (key) =>
    becomes(() => page.evaluate((key) => !!localStorage[`puzzle:${key}`], key), true);
  const second = await open("#tab=test&problem=boj-2178");
  await second.fill("textarea", "print(1)");
  await isStored("code boj-2178");
  await page.fill("textarea", JAM);
  await isStored("board rush-hour");

  const third = await open("#puzzle=rush-hour");
  await third.getByRole("button", { name: "Play" }).click();
  await third.reload();
  await third.getByRole("button", { name: "Solve", exact: true }).click();
  await third.reload();
  assert.equal(await (await open("")).inputValue("textarea"), JAM);
  assert.equal(await (await open("#tab=test&problem=boj-2178")).inputValue("textarea"), "print(1)");
});

/** The same numbers for a seed, each from 0 to below a limit. */
function randomFrom(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

for (const seed of [1, 2]) {
  test(`after random changes from seed ${seed}, Undo reaches every text, and no other level has changed`, async (t) => {
    const user = await visit(t, "#puzzle=sokoban", STILL);
    const { page, press } = user;
    const random = randomFrom(seed);
    const any = (values) => values[random(values.length)];
    const levelsOf = (text) => text.split("\n\n");
    const collection = (board) =>
      Array.from(
        { length: 2 + random(3) },
        (_, at) => `; level ${at} of ${random(1e6)}\n${board}`,
      ).join("\n\n");
    const boards = ["######\n#@$ .#\n#    #\n######", "R...\n.D..\n...G", JAM];

    const boardText = async () => {
      if ((await page.locator(".columns:not(.test) textarea").count()) === 0) await press("Solve");
      return user.text();
    };
    const chosenLevel = () =>
      page.evaluate(() => Number(document.querySelectorAll(".picker select")[1]?.value ?? 0));
    const edit = async () => {
      if ((await page.locator(".tools input").count()) === 0) return;
      const [before, chosen] = [levelsOf(await user.text()), await chosenLevel()];
      await any(await page.locator(".tools input").all()).check();
      await user.stroke([1, 1 + random(2)], [1 + random(2), 1 + random(2)]);
      const after = levelsOf(await boardText());
      assert.deepEqual(after.toSpliced(chosen, 1), before.toSpliced(chosen, 1));
      counts.edits += Number(after[chosen] !== before[chosen] && before.length > 1);
    };
    const paste = () => user.fill(collection(any(boards)));
    const pickLevel = async () => {
      const count = await page
        .getByRole("combobox", { name: "Level", exact: true })
        .locator("option")
        .count();
      if (count > 0) await user.level(1 + random(count));
    };
    const actions = [
      ...[edit, edit, edit, edit, paste, pickLevel, pickLevel],
      () => user.drop("levels.xsb", Buffer.from(collection(boards[0]))),
      () => user.choose(any(["sokoban", "ricochet", "rush-hour", "boj-2206"])),
      () => press(any(["Play", "Test my code"])),
      () => press(any(["Example", "Empty board"])),
      () => user.key(any(["Control+z", "Control+y"])),
      () => user.reload(),
    ];

    const [texts, counts] = [new Set([await boardText()]), { edits: 0 }];
    for (let turn = 0; turn < 60; turn++) {
      await any(actions)();
      texts.add(await boardText());
    }
    assert.ok(texts.size >= 15 && counts.edits >= 2, `${texts.size} texts, ${counts.edits} edits`);

    // A last change makes anything that was undone a part of the past.
    await paste();
    const undo = page.getByRole("button", { name: "Undo", exact: true });
    while ((await undo.getAttribute("aria-disabled")) !== "true") {
      await user.key("Control+z");
      texts.delete(await boardText());
    }
    assert.deepEqual([...texts], []);
  });
}
