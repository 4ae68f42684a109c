// The tab that tests code.

import { visit } from "./user.js";

/** So many seconds are enough on any machine. A test that finds a fault ends long before. */
export const AMPLE = 60;

/** At first a test has one second, in which only the small probes are sure to be tried. */
export async function bench(t, problem) {
  const user = await visit(t, `#tab=test&problem=${problem}&puzzle=maze`);
  const { page } = user;
  const budget = (seconds) => user.type("Seconds for the whole test", seconds);
  const limit = (seconds) => user.type("Seconds for one board", seconds);
  await page.getByText("Options").click();
  await budget(1);
  await limit(AMPLE);
  return {
    ...user,
    budget,
    limit,
    field: (name) => page.getByLabel(name, { exact: true }).textContent(),
    async run(language, code) {
      await user.pick(language);
      await user.fill(code);
      await user.press("Find a failing board");
      await page.locator(".stage[aria-busy=false] h2").waitFor({ timeout: 300_000 });
      return page.textContent(".stage");
    },
  };
}
