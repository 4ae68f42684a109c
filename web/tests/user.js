// What a user does in the page. Importing it starts the browser for a file of tests.
//
// Each step of a user starts and ends when the page has caught up: it has read the board, and made every
// change that it was asked for. So a test may check the page right after a step, but not after a call of
// Playwright's own. What comes later, such as the result of a search, needs `sees` or `becomes`.

import assert from "node:assert/strict";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { IS_FIREFOX, PATIENCE, start } from "./browser.js";

export const site = await start();
after(site.close);

/** Opens the page for one test, which fails if the page throws or turns to another site. */
export async function visit(test, link, options) {
  const { page, requests, errors } = await site.visit(link, options);
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(errors, []);
    const isOwn = (url) => url.startsWith(site.home) || url.startsWith("blob:");
    assert.deepEqual(
      requests.filter((url) => !isOwn(url)),
      [],
    );
  });

  /** The middle of a cell on the screen. A fraction is nearer to an edge. */
  async function locate([row, col]) {
    const board = page.locator(".board");
    await board.scrollIntoViewIfNeeded();
    return board
      .locator("svg")
      .evaluate(
        (svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON(),
        [col + 0.5, row + 0.5],
      );
  }

  const textOf = () => page.inputValue("textarea");
  const steps = {
    locate,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    /** Waits for a text. Its letter case counts, so that a label is not found in a sentence of help. */
    sees: (text) => page.getByText(patternOf(text)).filter({ visible: true }).first().waitFor(),
    fill: (text) => page.fill("textarea", text),
    key: (name) => page.keyboard.press(name),
    reload: () => page.reload(),
    /** Goes back or forward in the browser's history, once the address tells the present place. */
    async go(count) {
      await page.waitForFunction(() => {
        const fields = new URLSearchParams(location.hash.slice(1));
        return ["tab", "puzzle"].every((key) => fields.get(key) === history.state[key]);
      });
      await page.evaluate((count) => history.go(count), count);
    },
    choose: (puzzle) =>
      page.getByRole("combobox", { name: "Puzzle", exact: true }).selectOption(puzzle),
    level: (number) =>
      page
        .getByRole("combobox", { name: "Level", exact: true })
        .selectOption({ index: number - 1 }),
    pick: (name) => page.getByRole("radio", { name, exact: true }).check(),
    /** Types in a short field, and presses Enter. In Firefox, `fill` would not count as a change. */
    async type(label, value) {
      await page.getByLabel(label, { exact: true }).selectText();
      await page.keyboard.type(`${value}\n`);
    },
    text: textOf,
    isText: (text) => becomes(textOf, text),
    /** Presses a button that copies, and gives what it has copied. */
    copy: (name) =>
      whileTimeStands(page, async () => {
        await steps.press(name);
        await steps.sees("Copied");
        return page.evaluate(() => navigator.clipboard.readText());
      }),
    /** The bytes that the button for saving gives. */
    async saved() {
      await page.evaluate(() => {
        const create = URL.createObjectURL;
        window.saved = new Promise((resolve) => {
          URL.createObjectURL = (blob) => {
            if (blob.type === "application/octet-stream") resolve(blob.arrayBuffer());
            return create(blob);
          };
        });
      });
      await steps.press("Save");
      return Buffer.from(await page.evaluate(async () => [...new Uint8Array(await window.saved)]));
    },
    /** Waits for the text, in which each run of white space counts as one space, to have a part. */
    hasText: (part) => becomes(async () => (await textOf()).replace(/\s+/g, " "), patternOf(part)),
    /** Types a board, and waits for its picture. */
    async enter(text, rows, cols) {
      await page.fill("textarea", text);
      await page
        .getByLabel(`A board of ${rows} row`)
        .and(page.getByLabel(` ${cols} column`))
        .waitFor();
    },
    async stroke(...cells) {
      for (const [at, cell] of cells.entries()) {
        const { x, y } = await locate(cell);
        await page.mouse.move(x, y);
        if (at === 0) await page.mouse.down();
      }
      await page.mouse.up();
    },
    async drop(name, bytes) {
      await page.evaluate(
        ([name, bytes]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        },
        [name, [...bytes]],
      );
    },
  };

  const caughtUp = () => page.locator("main[aria-busy=false]").waitFor();
  const user = { page, requests, errors };
  for (const [name, step] of Object.entries(steps)) {
    user[name] = async (...values) => {
      await caughtUp();
      const result = await step(...values);
      await caughtUp();
      return result;
    };
  }
  await caughtUp();
  return user;
}

const patternOf = (text) =>
  text instanceof RegExp ? text : new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));

/** Reads a value until it equals another, or matches a pattern. */
export async function becomes(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const deadline = Date.now() + PATIENCE; ; await setTimeout(50)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Stops the timers of a page, for what it shows only for a moment. */
export async function whileTimeStands(page, task) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + PATIENCE);
  const result = await task();
  await page.clock.resume();
  return result;
}

/** For a test that needs what only Chromium lets a test do: touch, paste, or watch its workers. */
export const CHROMIUM_ONLY = { skip: IS_FIREFOX };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const STILL = { reducedMotion: "reduce" };
/** A 24-puzzle that no search here can finish. */
export const HARD = "17 1 20 9 16\n2 22 19 14 5\n15 21 0 3 24\n23 18 13 12 7\n10 8 6 4 11\n";
