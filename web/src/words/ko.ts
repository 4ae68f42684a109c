import type { Explanation } from "../engine/types";
import type { Words } from "./en";
import PHRASES from "./ko-plugins.json";

const number = (value: number): string => value.toLocaleString("ko");
const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e5) / 10}MB`;

/** How each metric is counted. One that is not here keeps its English name. */
const UNITS: Record<string, string> = {
  moves: "#수",
  steps: "#걸음",
  slides: "슬라이드 #번",
  pushes: "밀기 #번",
  tilts: "기울이기 #번",
  cells: "#칸",
  walls: "벽 #개",
  mirrors: "거울 #개",
  points: "#점",
  seconds: "#초",
  minutes: "#분",
  won: "#원",
};

const TERMS: Record<string, string> = {
  up: "위",
  right: "오른쪽",
  down: "아래",
  left: "왼쪽",
  "top left": "왼쪽 위",
  "top right": "오른쪽 위",
  "bottom left": "왼쪽 아래",
  "bottom right": "오른쪽 아래",
  red: "빨강",
  green: "초록",
  blue: "파랑",
  yellow: "노랑",
  purple: "보라",
  orange: "주황",
  teal: "청록",
  brown: "갈색",
  grey: "회색",
  silver: "은색",
  floor: "바닥",
  wall: "벽",
  piece: "말",
  start: "출발",
  goal: "목표",
  target: "목표",
  player: "플레이어",
  box: "상자",
  car: "자동차",
  block: "블록",
  gate: "출입구",
  key: "열쇠",
  door: "문",
  waypoint: "경유지",
  "walls only": "벽만 남기기",
  slash: "대각선 /",
  backslash: "대각선 \\",
};

const phrase = (text: string): string => (PHRASES as Record<string, string>)[text] ?? text;

function explain(explanation: Explanation): string {
  switch (explanation.kind) {
    case "beyondCap":
      return `이 보드는 ${ko.amount(explanation.needed, explanation.metric)} 필요하지만, ${explanation.id}번 문제의 한도는 ${explanation.cap}입니다.`;
    case "carriedOver":
      return "이 케이스들은 하나씩 넣으면 모두 맞습니다. 다음 케이스로 넘어갈 때 초기화하지 않는 값이 있는지 확인하세요.";
    case "spacing":
      return "공백, 줄바꿈, 대소문자만 다르지만, 저지는 이것을 틀렸다고 합니다.";
    case "extraLines":
      return "출력에 정답이 들어 있지만, 저지는 다른 줄을 허용하지 않습니다.";
    case "knownMistake":
      return `자주 하는 실수로 보입니다: ${phrase(explanation.mistake)}. 비교한 보드 ${explanation.boards}개 모두에서 이 실수와 같은 답이 나왔습니다.`;
    case "onlyUnsolvable":
      return `해가 없는 보드에서만 틀립니다. 이때의 정답은 ${explanation.answer}입니다.`;
    case "onlyNotSquare":
      return "정사각형이 아닌 보드에서만 틀립니다. 행과 열이 바뀌지 않았나요?";
    case "offByOne":
      return `해가 있는 보드 ${explanation.all}개 중 ${explanation.count}개에서 답이 정답보다 1 ${explanation.excess > 0 ? "큽니다" : "작습니다"}. 시작 칸과 마지막 칸을 세는지 확인하세요.`;
  }
}

export const ko: Words = {
  code: "ko",
  language: "한국어",
  amount: (count, metric) => (UNITS[metric] ?? `# ${metric}`).replace("#", number(count)),
  term: (word) => TERMS[word] ?? word.replace(/^\w+/, (first) => TERMS[first] ?? first),
  phrase,
  nameOf: ({ problem, name, title }) => (problem ? name : phrase(title)),

  motto: "격자 퍼즐의 최단 해를 찾습니다",
  pitch:
    "보드를 붙여 넣으면 풀어 주고, 더 짧은 해가 없다는 것도 증명합니다. 보드를 직접 그리거나, 힌트를 보며 플레이하거나, 내 코드의 반례를 찾을 수도 있습니다.",
  yourBoard: "내 보드",
  whichPuzzle: "어떤 퍼즐인가요? 다음 퍼즐로 읽을 수 있습니다:",
  noReader: "아직 어떤 퍼즐로도 읽을 수 없습니다. 아래에서 퍼즐을 고르면 잘못된 곳을 보여 줍니다.",
  tryExample: "예제로 시작하기",
  allPuzzles: "모든 퍼즐",
  orProblem: "온라인 저지 문제",
  chooseProblem: "백준, LeetCode, 프로그래머스…",

  tabs: { solve: "풀기", play: "플레이", test: "내 코드 테스트" },
  copyLink: "링크 복사",
  copied: "복사됨",
  cannotCopy: "브라우저가 복사를 허용하지 않았습니다. 텍스트를 선택해서 직접 복사하세요.",
  lightTheme: "밝은 테마",
  darkTheme: "어두운 테마",
  close: "닫기",
  privacy: "모든 계산은 브라우저 안에서 합니다. 보드와 코드는 어디로도 전송되지 않습니다.",
  brokenLink: "링크가 손상되었거나 일부가 빠졌습니다. 내 보드는 그대로 있습니다.",
  tooLargeToShare: "보드가 너무 커서 링크에 담을 수 없습니다. 파일로 공유하세요.",
  tooLong: (size, most) =>
    `크기가 ${megabytes(size)}입니다. 이 페이지는 ${megabytes(most)}까지 받습니다. 원래 텍스트는 그대로 있습니다. 더 큰 파일은 puzzle 명령으로 읽을 수 있습니다.`,
  notText: (name) => `텍스트 파일이 아닙니다: ${name}. 원래 텍스트는 그대로 있습니다.`,
  cannotStore: "브라우저에 공간이 없어 다음 방문까지 보관할 수 없습니다. 파일로 저장하세요.",
  failed: (cause) => `실패했습니다: ${cause}`,

  puzzle: "퍼즐",
  puzzles: "퍼즐",
  problem: "문제",
  problems: "온라인 저지 문제",
  level: "레벨",
  back: "한 레벨 뒤로",
  forward: "한 레벨 앞으로",
  showPictures: "그림으로 고르기",
  rules: "규칙 (영어)",
  notation: "이동 표기법",
  input: "입력",
  output: "출력",

  board: (rows, cols) => `${rows}행 ${cols}열 보드.`,
  cell: (row, col, things) => `${row}행 ${col}열: ${things}`,
  boardText: "보드 텍스트",
  exampleText: "예제 텍스트",
  pasteBoard: "보드를 여기에 붙여 넣거나, 파일을 페이지에 끌어다 놓으세요.",
  openFile: "파일 열기",
  saveFile: "파일 저장",
  emptyBoard: "빈 보드",
  example: "예제",
  tools: "도구",
  drag: "옮기기",
  dragHelp: (hasTools) =>
    hasTools
      ? "말이나 목표를 끌어서 옮기거나, 도구를 골라서 그리세요."
      : "말을 다른 말 위로 끌면 둘이 자리를 바꿉니다.",
  editKeys: "방향키로 커서를 옮기고 Enter로 누릅니다. Shift를 누른 채 움직이면 끌거나 그립니다.",
  editTouch:
    "위아래로 밀면 화면이 스크롤됩니다. 그 방향으로 끌거나 그리려면 손가락을 잠시 대고 있으세요.",
  needs: "보드를 완성하려면 다음을 놓으세요:",
  mendInPicture: "도구로 고치거나 실행 취소하세요.",
  cannotRewrite:
    "이 파일의 형식으로는 나타낼 수 없어서 아무것도 바꾸지 않았습니다. 텍스트를 고치거나, 이 레벨만 붙여 넣으세요.",
  setting:
    "옵션은 모든 레벨에 적용됩니다. 이 형식에는 적을 곳이 없어 텍스트에는 들어 있지 않습니다.",
  remove: "지우기",
  rows: "행",
  columns: "열",
  undo: "실행 취소",
  redo: "다시 실행",
  pick: (part) => `${part} 고르기`,
  options: "옵션",
  byDefault: "기본값",
  error: "오류",
  warning: "경고",
  at: (line, column) => `${line}번째 줄, ${column}번째 글자`,
  readAs: "다른 퍼즐로 읽기:",
  noPicture: "텍스트를 읽을 수 있으면 여기에 보드가 그려집니다.",
  tooLargeToDraw: "보드가 너무 커서 그릴 수 없습니다. 풀 수는 있습니다.",

  solve: "해 찾기",
  stop: "중지",
  editBoard: "보드 편집",
  findAny: "아무 해나 찾기",
  searching: "탐색 중…",
  stopped: "중지됨",
  verdicts: {
    solved: (cost) => `최적해: ${cost}`,
    found: (cost) => `찾은 해: ${cost} (최적이 아닐 수 있음)`,
    unsolvable: () => "해가 없습니다",
    outOfMemory: () => "메모리 한도에 도달해 중단했습니다",
    stopped: () => "중지됨",
    gaveUp: () => "중단했습니다",
  },
  provedBest: "이보다 좋은 해는 없습니다.",
  provedUnsolvable: "증명된 결과입니다.",
  atLeast: (cost) => `적어도 ${cost} 필요합니다.`,
  states: (count) => `상태 ${number(count)}개`,
  seconds: (seconds, digits = 2) => `${seconds.toFixed(digits)}초`,
  solvedFor: "이 답의 기준:",
  judgeExpects: "정답 출력:",
  moves: "이동 순서",
  copyMoves: "이동 순서 복사",
  saveSvg: "SVG로 저장",
  nextRound: "다음 라운드",
  toStart: "처음으로",
  stepBack: "한 수 뒤로",
  playSolution: "재생",
  pause: "일시 정지",
  stepOn: "한 수 앞으로",
  toEnd: "끝으로",
  position: "이동",

  analysis: {
    title: "분석",
    working: "분석하는 중…",
    needsBoard: "보드를 읽을 수 있게 되면 수치가 나옵니다.",
    optimum: "최적해",
    states: "배치 수",
    dead: "막다른 배치",
    hardest: "가장 어려운 배치",
    solutions: "최적해의 수",
    ideas: "서로 다른 풀이",
    spare: "없어도 되는 것",
    tooMany: "제한 안에 구하지 못함",
    orMore: (count) => `${count}개 이상`,
    parts: (pieces, walls) => (pieces + walls === 0 ? "없음" : `말 ${pieces}개, 벽 ${walls}개`),
    help: "말마다 움직이는 방향의 순서가 같으면 같은 풀이로 셉니다. 보드에서 ?가 붙은 것은 없애도 최적해의 비용이 같습니다.",
  },

  comparison: {
    title: "모든 레벨",
    before: "이전",
    now: "지금",
    change: "변화",
    verdicts: { unsolvable: "해 없음", invalid: "오류", open: "…", unknown: "구하지 못함" },
    changes: {
      shorter: "짧아짐",
      longer: "길어짐",
      unsolvable: "풀 수 없게 됨",
      solvable: "풀 수 있게 됨",
    },
    keep: "이 버전과 비교하기",
    help: "텍스트를 고치면 어느 레벨이 짧아지고, 길어지고, 풀 수 없게 되는지 이 표에 나옵니다.",
  },

  cannotPlay: "보드에 오류가 있습니다. 풀기 탭에서 위치를 확인하세요.",
  playTouch: "말을 끌거나, 밀거나, 갈 곳을 누르세요.",
  playKeys:
    "방향키로 움직입니다. Space나 말의 글자로 말을 고릅니다. Backspace는 무르기, ?는 힌트, Enter는 힌트대로 두기, Page Down은 다음 레벨입니다.",
  takeBack: "무르기",
  restart: "처음부터",
  nextLevel: "다음 레벨",
  hint: "힌트",
  playHint: "힌트대로 두기",
  showOptimum: "최적값 보기",
  hideOptimum: "최적값 숨기기",
  randomBoard: "새 랜덤 보드",
  difficulty: "난이도",
  difficulties: { easy: "쉬움", medium: "보통", hard: "어려움" },
  stopMaking: "보드 만드는 중… 중지",
  chosen: (piece) => `선택한 말: ${piece}`,
  won: "성공!",
  wonBest: "성공! 이보다 좋은 해는 없습니다.",
  wonOver: (more) => `성공! 최적해보다 ${more} 많습니다.`,
  optimum: {
    known: (cost) => `최적값은 ${cost}입니다.`,
    searching: (cost) => `최적값은 ${cost} 이상입니다. 탐색 중…`,
    unknown: (cost) => `최적값은 ${cost} 이상입니다. 탐색을 중단했습니다.`,
    unsolvable: () => "이 보드는 해가 없습니다.",
  },
  hints: {
    optimal: {
      move: (name) => `화살표대로 두세요: ${name}.`,
      toGo: (cost) => `목표까지 ${cost} 남았습니다.`,
    },
    unproved: {
      move: (name) => `화살표대로 두어 보세요: ${name}. 최선의 수가 아닐 수 있습니다.`,
      toGo: (cost) => `이 길로는 ${cost} 남았습니다.`,
    },
  },
  noHint: {
    searching: "힌트를 찾는 중…",
    unsolvable: "이 보드는 해가 없습니다.",
    lost: "여기서는 목표에 갈 수 없습니다. 취소하거나 처음부터 하세요.",
    unknown: "너무 어려워서 힌트를 찾지 못했습니다.",
  },
  remarks: {
    NoSuchMove: "그렇게는 움직일 수 없습니다.",
    NothingToUndo: "무를 이동이 없습니다.",
    NothingToRedo: "다시 실행할 이동이 없습니다.",
    Restarted: "처음으로 돌아왔습니다. 실행 취소로 되돌릴 수 있습니다.",
  },

  overtime: "이 시간 안에 넣어 본 보드가 적으면, 작은 보드로 최대 세 배 더 테스트합니다.",
  aboutTest:
    "제출할 코드를 그대로 붙여 넣으세요. 여러 보드로 실행해 보고, 틀리는 작은 반례를 보여 줍니다.",
  codeLanguage: "언어",
  otherLanguage: "다른 언어",
  yourCode: "내 코드",
  noCode: "먼저 코드를 붙여 넣으세요.",
  findFault: "반례 찾기",
  budget: "전체 테스트 시간(초)",
  timeLimit: "보드 하나의 제한 시간(초)",
  useCommand:
    "C, C++, Java, Kotlin, Swift는 puzzle 명령을 설치한 뒤, 내 파일 이름을 넣어 다음을 실행하세요.",
  command: "명령",
  copyCommand: "명령 복사",
  commandCan: "코드에 문제가 없다면 명령으로 테스트하세요. “다른 언어”에 방법이 있습니다.",
  starting: "준비 중…",
  hunting: "보드를 넣어 보는 중…",
  shrinking: "반례를 찾았습니다. 더 작게 줄이는 중…",
  unusable: "여기서는 코드를 테스트할 수 없습니다",
  notAllTested: "여기서는 일부 보드를 테스트할 수 없습니다",
  reason: "이유",
  showLine: (line) => `${line}번째 줄로 가기`,
  earlierCode: "코드를 마지막으로 고치기 전의 결과입니다.",
  earlierBoards: "전에 틀렸던 보드",
  retrials: { passed: "이제 맞음", failed: "여전히 틀림", untried: "넣어 보지 않음" },
  gap: (rows, cols, seconds) =>
    `${rows}×${cols} 보드에서 ${seconds ? `${seconds}초 안에 끝나지 않았습니다` : "브라우저의 스택이나 메모리가 찼습니다"}. 브라우저는 저지보다 느리고 공간도 적으므로, 코드의 잘못이 아닐 수 있습니다.`,
  explain,
  boards: (count) => `보드 ${number(count)}개`,
  faults: {
    none: "반례를 찾지 못했습니다",
    wrong: "이 보드에서 틀렸습니다",
    crash: "이 보드에서 런타임 에러",
    time: "이 보드에서 시간 초과",
    memory: "이 보드에서 메모리 초과",
  },
  triedBoards: (count, side) =>
    `한 변이 ${side} 이하인 보드 ${number(count)}개에서 모두 맞았습니다.`,
  triedOthers: (count) => `다른 보드 ${number(count)}개에서는 모두 맞았습니다.`,
  fewBoards: "넣어 본 보드가 적어서 반례를 놓쳤을 수 있습니다.",
  noProof:
    "정답이라는 보장은 아닙니다. 다시 실행하면 다른 보드를 넣어 봅니다. 저지의 시간·메모리 제한은 puzzle 명령으로 검사할 수 있습니다.",
  yourAnswer: "내 출력",
  rightAnswer: "정답",
  nothing: "출력 없음",
  noneWithin: (seconds) => `${seconds}초 안에 끝나지 않음`,
  timeAdvice: "코드를 중지했습니다. 아주 작은 보드이므로 무한 루프일 가능성이 큽니다.",
  copyInput: "입력 복사",
  openInSolver: "풀기에서 열기",
};
