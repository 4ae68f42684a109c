# Right in a process of its own, and only there: it never empties `cheapest`. It recurses, prints
# as it goes, and returns a float.
import sys

sys.setrecursionlimit(10**6)
cheapest = {}


def drive(board, row, col, heading, cost):
    if not (0 <= row < len(board) > col >= 0) or board[row][col]:
        return
    if cost < cheapest.get((row, col, heading), float("inf")):
        cheapest[row, col, heading] = cost
        print("at", row, col, end="")
        for way in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            price = 100 if heading in (None, way) else 600
            drive(board, row + way[0], col + way[1], way, cost + price)


def solution(board):
    drive(board, 0, 0, None, 0.0)
    last = len(board) - 1
    return min(cost for (row, col, _), cost in cheapest.items() if row == col == last)


if __name__ == "__main__":
    print(solution([[0, 0, 0], [0, 0, 0], [0, 0, 0]]))
