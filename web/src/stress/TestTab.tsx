import type { JSX } from "preact";
import { usePage } from "../context";
import { CopyButton, Listing, NumberField, once, Stopwatch } from "../controls";
import { entryOf, type Test, withEntry } from "../document/model";
import type { Language } from "../engine/types";
import { ProblemOptions } from "../Picker";
import { Rules } from "../Rules";
import { useStored } from "../storage";
import { TextBox } from "../TextBox";
import type { Words } from "../words/en";
import { ErrorText, Result } from "./Result";
import { starter } from "./starter";
import type { Tester, Trial } from "./useTester";

const EXTENSIONS: Record<string, Language> = { py: "python", js: "javascript" };

function headline(trial: Trial | null, test: Test | undefined, words: Words): string | undefined {
  if (trial?.is === "running") {
    if (!trial.progress) return words.starting;
    return trial.progress.isShrinking ? words.shrinking : words.hunting;
  }
  if (trial) return words[trial.is];
  return test?.report.gap
    ? words.notAllTested
    : test && words.faults[test.report.finding?.fault ?? "none"];
}

export function TestTab({ tester }: { tester: Tester }): JSX.Element {
  const { store, words } = usePage();
  const [{ view, results }, { trial }] = [store.document, tester];
  const test = results.tests[view.problem];
  const heading = headline(trial, test, words);
  return (
    <div class="columns test">
      <div class="picker">
        <label class="field">
          {words.problem}
          <select
            value={view.problem}
            onChange={(event) => store.show({ problem: event.currentTarget.value })}
          >
            <ProblemOptions />
          </select>
        </label>
      </div>
      <Code problem={view.problem} tester={tester} />
      <div class="stage" aria-busy={trial?.is === "running"}>
        <div role="status">{heading && <h2>{heading}</h2>}</div>
        {!heading && <p class="blank">{words.aboutTest}</p>}
        {trial?.is === "running" && <Stopwatch label={words.hunting} started={trial.started} />}
        {trial?.is === "running" && trial.progress && <p>{words.boards(trial.progress.tried)}</p>}
        {trial?.reason && <ErrorText label={words.reason} text={trial.reason} />}
        {trial?.reason && <p class="aside">{words.commandCan}</p>}
        {!trial && test && <Result problem={view.problem} test={test} />}
      </div>
    </div>
  );
}

function Code({ problem, tester }: { problem: string; tester: Tester }): JSX.Element {
  const { store, words, catalogue, warn } = usePage();
  const { site = "", signature = null } = entryOf(catalogue, problem)?.problem ?? {};
  const [language, setLanguage] = useStored<Language | "other">("code language", "python");
  const [budget, setBudget] = useStored("budget", 10);
  const [timeLimit, setTimeLimit] = useStored("time limit", 5);
  const code = store.document.work.code[problem] ?? "";
  const setCode = (text: string, isKey: boolean): void =>
    store[isKey ? "type" : "change"]({ code: withEntry(store.document.work.code, problem, text) });

  const running = tester.trial?.is === "running" ? tester.trial : null;
  const press = (language: Language): void => {
    if (running) running.stop();
    else if (!code.trim()) warn(words.noCode);
    else
      tester.start({ problem, submission: { language, code, site, signature }, budget, timeLimit });
  };

  const command = `puzzle stress ${problem} Main.java`;
  const names = { python: "Python", javascript: "JavaScript", other: words.otherLanguage };
  return (
    <div class="side">
      <fieldset class="row" aria-label={words.codeLanguage}>
        {(["python", "javascript", "other"] as const).map((own) => (
          <label key={own} class="tool">
            <input
              type="radio"
              name="language"
              checked={own === language}
              disabled={!!running}
              onChange={() => setLanguage(own)}
            />
            {names[own]}
          </label>
        ))}
      </fieldset>
      {language === "other" ? (
        <>
          <p>{words.useCommand}</p>
          <Listing label={words.command} text={command} />
          <div class="row">
            <CopyButton label={words.copyCommand} text={command} />
          </div>
        </>
      ) : (
        <>
          <TextBox
            label={words.yourCode}
            text={code}
            placeholder={starter(language, site, signature)}
            onText={setCode}
            onFile={(text, { name }) => {
              setCode(text, false);
              setLanguage(EXTENSIONS[name.split(".").pop() ?? ""] ?? language);
            }}
          />
          <div class="row">
            <button type="button" class="primary" onClick={once(() => press(language))}>
              {running ? words.stop : words.findFault}
            </button>
          </div>
          <details>
            <summary>{words.options}</summary>
            <NumberField label={words.budget} value={budget} most={600} onChange={setBudget} />
            <p class="aside">{words.overtime}</p>
            <NumberField
              label={words.timeLimit}
              value={timeLimit}
              most={60}
              onChange={setTimeLimit}
            />
          </details>
        </>
      )}
      <Rules name={problem} />
    </div>
  );
}
