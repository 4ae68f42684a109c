// Right. It writes on its board, keeps a global, prints as it goes, and ends with a test.
const ways = [[0, 1], [1, 0], [0, -1], [-1, 0]];
let calls = 0;

function solution(board) {
  process.stdout.write(`call ${++calls}: 99`);
  board.forEach((row, r) => (board[r] = [...row]));
  const top = board.findIndex((row) => row.includes("R"));
  const queue = [[top, board[top].indexOf("R"), 0]];
  for (const [r, c, moves] of queue) {
    if (board[r][c] === "G") return moves;
    if (board[r][c] === "seen") continue;
    board[r][c] = "seen";
    for (const [dr, dc] of ways) {
      let [y, x] = [r, c];
      while ((board[y + dr]?.[x + dc] ?? "D") !== "D") [y, x] = [y + dr, x + dc];
      queue.push([y, x, moves + 1]);
    }
  }
  return -1;
}

console.log(solution(["R.G", "...", "..."]));
