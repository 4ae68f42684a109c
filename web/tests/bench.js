// Measures the page against the command in PUZZLE, which should be a release build.

import { puzzle, start } from "./browser.js";

const GAME = "puzzle: ricochet-robots\nid: 7650+42+E2302B12+C9\n";
const HARD =
  "puzzle: sliding-tiles\nboard: [17 1 20 9 16, 2 22 19 14 5, 15 21 0 3 24, 23 18 13 12 7, 10 8 6 4 11]\n";
const ROUNDS = 5;

const site = await start();
const times = { native: [], page: [], stop: [], "end of the worker": [], "longest frame": [] };
let bytes = 0;
for (let round = 0; round < ROUNDS; round++) {
  times.native.push(JSON.parse(puzzle(["solve", "--format", "json"], GAME)).stats.seconds * 1000);

  // Each round is a first visit, so no code is compiled yet.
  const { page, requests } = await site.visit("#puzzle=ricochet-robots");
  bytes = site.weigh(requests);
  const pressUntil = (text) =>
    page.evaluate(async (text) => {
      const start = performance.now();
      document.querySelector(".outcome .primary").click();
      let [last, longest] = [start, 0];
      while (!document.querySelector(".outcome").textContent.match(text)) {
        await new Promise(requestAnimationFrame);
        [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
      }
      return [last - start, longest];
    }, text);

  await page.fill("textarea", GAME);
  await page.waitForTimeout(500);
  const [time, frame] = await pressUntil("Best solution: 25 moves");
  times.page.push(time);
  times["longest frame"].push(frame);

  await page.fill("textarea", HARD);
  await pressUntil("at least");
  await page.waitForTimeout(1000);
  const closed = Promise.any(page.workers().map((it) => new Promise((end) => it.on("close", end))));
  const before = performance.now();
  times.stop.push((await pressUntil("Stopped"))[0]);
  await closed;
  times["end of the worker"].push(performance.now() - before);
  await page.context().close();
}
await site.close();

const median = (values) => values.toSorted((a, b) => a - b)[ROUNDS >> 1];
console.log(`first load: ${(bytes / 1e6).toFixed(2)} MB gzipped`);
for (const [name, values] of Object.entries(times)) {
  console.log(
    `${name}: median ${median(values).toFixed(0)} ms, most ${Math.max(...values).toFixed(0)} ms`,
  );
}
console.log(`page / native: ${(median(times.page) / median(times.native)).toFixed(2)}`);
