// Right. It reads /dev/stdin, and exits as soon as it has printed.
const [size, ...board] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const [width] = size.split(" ").map(Number);
const cells = board.join("");
const [from, to] = [cells.indexOf("C"), cells.lastIndexOf("C")];

const mirrors = new Map([[from, -1]]);
for (const [at, used] of mirrors) {
  if (at === to) {
    console.log(used);
    process.exit(0);
  }
  for (const [dr, dc] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
    let [r, c] = [Math.floor(at / width), at % width];
    for (; (board[r]?.[c] ?? "*") !== "*"; r += dr, c += dc) {
      if (!mirrors.has(r * width + c)) mirrors.set(r * width + c, used + 1);
    }
  }
}
console.log("unreachable");
