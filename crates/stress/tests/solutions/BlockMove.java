// Right in a process of its own, and only there: it never empties `seen`. It is in a package.
package practice.kakao;

import java.util.*;

class Solution {
    static Set<List<Integer>> seen = new HashSet<>();
    Deque<int[]> queue = new ArrayDeque<>();

    public int solution(int[][] board) {
        int last = board.length - 1;
        visit(0, 0, 0, 1, 0);
        while (true) {
            int[] at = queue.remove();
            int r = at[0], c = at[1], y = at[2], x = at[3], next = at[4] + 1;
            System.out.print("at " + r);
            if (r == last && c == last || y == last && x == last) return at[4];
            for (int[] way : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int dr = way[0], dc = way[1];
                if (!isFree(board, r + dr, c + dc) || !isFree(board, y + dr, x + dc)) continue;
                visit(r + dr, c + dc, y + dr, x + dc, next);
                if ((r == y) == (dc == 0)) {
                    visit(r, c, r + dr, c + dc, next);
                    visit(y, x, y + dr, x + dc, next);
                }
            }
        }
    }

    void visit(int r, int c, int y, int x, int time) {
        if (seen.add(Arrays.asList(r, c, y, x))) queue.add(new int[] {r, c, y, x, time});
    }

    static boolean isFree(int[][] board, int r, int c) {
        return Math.min(r, c) >= 0 && Math.max(r, c) < board.length && board[r][c] == 0;
    }
}
