puzzle: ricochet
board:
  - R..D.
  - .D...
  - ..G..
  - D.DD.
---
puzzle: ricochet
board:
- "R..D."
- ".D..."
- "..G.."
- "D.DD."
---
puzzle: ricochet
board: [R..D., .D..., ..G.., D.DD.]
