// What a change of the text has done to each level.

import type { JSX } from "preact";
import { usePage } from "../context";
import type { Surveyed, Verdict } from "../engine/types";
import { useLevels } from "../Picker";
import type { Words } from "../words/en";
import type { Comparer } from "./useComparer";

type Change = keyof Words["comparison"]["changes"];

export function Comparison({ isOpen, setOpen, before, now, keep }: Comparer): JSX.Element | null {
  const { words, reading } = usePage();
  const { level: present, show } = useLevels();
  const [own, { opened }] = [words.comparison, reading];
  if (!opened || (opened.names.length === 1 && opened.editing && !isOpen)) return null;

  const shown = (verdict: Verdict = "open"): string =>
    typeof verdict === "number" ? verdict.toLocaleString(words.code) : own.verdicts[verdict];
  const row = (name: string | null, level: number): JSX.Element => {
    const earlier = before && counterpart(now[level], before, opened.names.length);
    const change = before && changeOf(earlier?.verdict, now[level]?.verdict);
    return (
      <tr key={level} class={change ?? undefined}>
        <th scope="row">
          <button
            type="button"
            class="plain"
            aria-current={level === present}
            onClick={() => show(level)}
          >
            {name ?? level + 1}
          </button>
        </th>
        {before && <td>{earlier ? shown(earlier.verdict) : ""}</td>}
        <td>{shown(now[level]?.verdict)}</td>
        {before && <td>{change && own.changes[change]}</td>}
      </tr>
    );
  };
  const headings = before ? [own.before, own.now, own.change] : [words.analysis.optimum];
  return (
    <details
      class="comparison"
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setOpen(!isOpen)}
    >
      <summary>{own.title}</summary>
      {isOpen && opened.error && opened.names.length === 1 ? (
        <p class="aside">{words.analysis.needsBoard}</p>
      ) : (
        isOpen && (
          <>
            <div class="levels">
              <table>
                <thead>
                  <tr>
                    {[words.level, ...headings].map((heading) => (
                      <th key={heading} scope="col">
                        {heading}
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>{opened.names.map(row)}</tbody>
              </table>
            </div>
            {before ? (
              <button type="button" onClick={keep}>
                {own.keep}
              </button>
            ) : (
              <p class="aside">{own.help}</p>
            )}
          </>
        )
      )}
    </details>
  );
}

/** What a level was before: the one in its place; or, once levels have come or gone, one that looks the same. */
function counterpart(
  level: Surveyed | undefined,
  before: Surveyed[],
  count: number,
): Surveyed | undefined {
  const inPlace = level && before[level.level];
  if (!level || inPlace?.look === level.look) return inPlace;
  return (
    before.find(({ look }) => look === level.look) ??
    (before.length === count ? inPlace : undefined)
  );
}

function changeOf(before?: Verdict, now?: Verdict): Change | null {
  if (typeof before === "number" && typeof now === "number")
    return now < before ? "shorter" : now > before ? "longer" : null;
  if (typeof before === "number" && now === "unsolvable") return "unsolvable";
  return before === "unsolvable" && typeof now === "number" ? "solvable" : null;
}
