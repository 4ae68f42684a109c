// Calls `solution` on the board on standard input.
//
// Nearly all of this comes before the solution, out of reach of its macros. It includes few
// headers, since their names could clash with the solution's globals.

#include <cstdio>
#include <string>
#include <vector>

namespace puzzle_stress {

#ifdef PUZZLE_STRESS_NUMBERS
using Row = std::vector<int>;
constexpr char ZERO = '0';
#else
using Row = std::string;
constexpr char ZERO = 0;
#endif

std::vector<Row> puzzle_stress_read() {
    int rows = 0, cols = 0;
    std::scanf("%d %d", &rows, &cols);
    std::vector<Row> board(rows, Row(cols, 0));
    for (Row& row : board) {
        for (auto& cell : row) {
            char letter = 0;
            std::scanf(" %c", &letter);
            cell = letter - ZERO;
        }
    }
    return board;
}

void puzzle_stress_write(long double answer) {
    std::printf("\n@puzzle-stress returned %.20Lg\n", answer);
    std::fflush(stdout);
}

}  // namespace puzzle_stress

#define main puzzle_stress_unused_main
#include "solution.cpp"
#undef main

signed main() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    // Debug printing would only cost time.
    std::cout.setstate(std::ios::failbit);
#endif
    auto puzzle_stress_board = puzzle_stress::puzzle_stress_read();
    puzzle_stress::puzzle_stress_write(solution(puzzle_stress_board));
}
