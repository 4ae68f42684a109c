// Right. It takes its board by reference, keeps globals, has macros and a `main`, and prints.
#include <cstdio>
#include <queue>
#include <string>
#include <vector>
#define row first
#define col second
using namespace std;

int moves[100][100];
int left[] = {0, 1, 0, -1, 0};

int solution(vector<string>& board) {
    int rows = board.size(), cols = board[0].size();
    queue<pair<int, int>> open;
    for (int r = 0; r < rows; r++) {
        if (size_t c = board[r].find('R'); c != string::npos) open.push({r, c}), moves[r][c] = 1;
    }
    auto is_free = [&](int r, int c) {
        return r >= 0 && c >= 0 && r < rows && c < cols && board[r][c] != 'D';
    };
    for (; !open.empty(); open.pop()) {
        auto at = open.front();
        printf("%d", at.row);
        if (board[at.row][at.col] == 'G') return moves[at.row][at.col] - 1;
        for (int way = 0; way < 4; way++) {
            int r = at.row, c = at.col;
            while (is_free(r + left[way], c + left[way + 1])) r += left[way], c += left[way + 1];
            if (!moves[r][c]) moves[r][c] = moves[at.row][at.col] + 1, open.push({r, c});
        }
    }
    return -1;
}

int main() {
    vector<string> board = {"R.G", "...", "..."};
    printf("%d\n", solution(board));
}
