// Right, but it prints debug text to standard error, and lacks a header that only some compilers bring in unasked.
#include <iostream>
#include <queue>

char board[102][102];
int mirrors[102][102];

int main() {
    int width, height, ends[2][2], found = 0, ways[] = {0, 1, 0, -1, 0};
    std::cin >> width >> height;
    memset(board, '*', sizeof board);
    for (int r = 1; r <= height; r++) {
        for (int c = 1; c <= width; c++) {
            std::cin >> board[r][c];
            if (board[r][c] == 'C') ends[found][0] = r, ends[found++][1] = c;
        }
    }
    std::queue<std::pair<int, int>> open({{ends[0][0], ends[0][1]}});
    for (mirrors[ends[0][0]][ends[0][1]] = 1; !open.empty(); open.pop()) {
        auto [row, col] = open.front();
        std::cerr << row << " is next: ";
        for (int way = 0; way < 4; way++) {
            for (int r = row, c = col; board[r][c] != '*'; r += ways[way], c += ways[way + 1]) {
                if (!mirrors[r][c]) mirrors[r][c] = mirrors[row][col] + 1, open.push({r, c});
            }
        }
    }
    std::cout << mirrors[ends[1][0]][ends[1][1]] - 2;
}
