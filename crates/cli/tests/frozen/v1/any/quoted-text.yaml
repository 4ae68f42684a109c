puzzle: ricochet
board: "R..D.\n.D...\n..G..\nD.DD."
---
puzzle: ricochet
board: R..G
