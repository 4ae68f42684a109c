// A solution to block-move with one fault. docs/stress.md finds it.
function solution(board) {
  const last = board.length - 1;
  const isFree = (r, c) => board[r]?.[c] === 0;
  const seen = new Set();
  const queue = [];
  function visit(r, c, y, x, time) {
    if (r + c > y + x) [r, c, y, x] = [y, x, r, c];
    const key = [r, c, y, x].join("");
    if (!seen.has(key)) queue.push([r, c, y, x, time]);
    seen.add(key);
  }

  visit(0, 0, 0, 1, 0);
  for (const [r, c, y, x, time] of queue) {
    if (y === last && x === last) return time;
    for (const [dr, dc] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
      if (!isFree(r + dr, c + dc) || !isFree(y + dr, x + dc)) continue;
      visit(r + dr, c + dc, y + dr, x + dc, time + 1);
      if ((r === y) === (dc === 0)) {
        visit(r, c, r + dr, c + dc, time + 1);
        visit(y, x, y + dr, x + dc, time + 1);
      }
    }
  }
}
