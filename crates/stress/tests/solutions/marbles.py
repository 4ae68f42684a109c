# Right for problem 15653, which has no cap on the tilts; and so wrong for 13460.
import sys

height, width = map(int, input().split())
cells = "".join(sys.stdin.readline().strip() for _ in range(height))


def roll(marble, step, other):
    while cells[marble] != "O" and cells[marble + step] != "#":
        if marble + step == other and cells[other] != "O":
            break
        marble += step
    return marble


queue = [(cells.index("R"), cells.index("B"))]
tilts = {queue[0]: 0}
for pair in queue:
    for step in (1, -1, width, -width):
        red, blue = pair
        for _ in range(2):
            red = roll(red, step, blue)
            blue = roll(blue, step, red)
        if cells[blue] == "O" or (red, blue) in tilts:
            continue
        if cells[red] == "O":
            print(tilts[pair] + 1)
            sys.exit()
        tilts[red, blue] = tilts[pair] + 1
        queue.append((red, blue))
print(-1)
