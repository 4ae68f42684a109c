import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { call, initSync } from "../generated/engine.js";
import { SITE } from "./browser.js";
import { PHONE, STILL, site, visit } from "./user.js";

test("the first load is at most 1.45 MB gzipped", async (t) => {
  const { page, requests } = await visit(t);
  await page.locator(".cards").waitFor();
  const bytes = site.weigh(requests);
  assert.ok(bytes > 1e6 && bytes <= 1.45e6, `${bytes} bytes`);
});

test("the language and the theme follow the browser, until the user chooses", async (t) => {
  const { page, press, sees } = await visit(t, "#puzzle=ricochet", {
    locale: "ko",
    colorScheme: "dark",
  });
  const colour = () =>
    page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const dark = await colour();
  await press("해 찾기");
  await sees("최적해: 7수");
  await press("English");
  await press("Light theme");
  await page.reload();
  await sees("Best solution: 7 moves");
  assert.equal(await page.getAttribute("html", "lang"), "en");
  assert.notEqual(await colour(), dark);
});

for (const [name, options] of Object.entries({
  desktop: {},
  "dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`on a ${name}, each view fits and passes the checks of accessibility`, async (t) => {
    const { page, press, pick, sees } = await visit(t, "", { ...options, ...STILL });
    await page.evaluate(axe.source);
    const check = async () => {
      await page.evaluate(() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
      });
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => [id, nodes.map((it) => it.html)]),
        [],
      );
      assert.ok(
        (await page.evaluate(() => document.documentElement.scrollWidth)) <=
          page.viewportSize().width,
      );
    };
    await check();
    await page.getByRole("button", { name: "Ricochet Robots" }).click();
    await page.getByRole("button", { name: "top left" }).click();
    await sees("Choose the top left");
    await check();
    await press("Solve it");
    await sees("Edit the board");
    await check();
    await press("Play");
    await press("Hint");
    await sees("Follow the arrow");
    await check();
    await press("Solve");
    await page.fill("textarea", "robots: 7");
    await sees("Error");
    await check();
    await press("Test my code");
    await pick("JavaScript");
    await page.fill("textarea", "function solution() {}");
    await press("Find a failing board");
    await sees("Wrong answer");
    await check();
  });
}

test("every known mistake has its Korean, and no Korean is for a text that has changed", () => {
  initSync({ module: readFileSync(join(SITE, "engine.wasm")) });
  const ask = (method, request) => JSON.parse(call(method, JSON.stringify(request))).ok;
  const catalogue = ask("catalogue", null);
  const mistakes = catalogue.flatMap(({ problem }) => problem?.mistakes ?? []);
  const phrases = catalogue.flatMap(({ name, title, summary, example, problem }) => {
    const source = (text) => ({ puzzle: name, text, level: 0, settings: {} });
    const tools = [example, ask("empty", name)].flatMap(
      (text) => ask("open", source(text))?.editing?.tools ?? [],
    );
    return [...(problem?.mistakes ?? [title, summary]), ...tools.map((tool) => tool.help)];
  });
  const korean = JSON.parse(readFileSync(new URL("../src/words/ko-plugins.json", import.meta.url)));
  assert.deepEqual(
    mistakes.filter((phrase) => !korean[phrase]),
    [],
  );
  assert.deepEqual(
    Object.keys(korean).filter((phrase) => !phrases.includes(phrase)),
    [],
  );
});
