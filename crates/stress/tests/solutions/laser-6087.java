// Right. Its file is not named after its class, and it closes its output and exits.
import java.io.*;
import java.util.*;

public class Main {
    static Map<Integer, Integer> mirrors = new HashMap<>();

    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        int width = in.nextInt(), height = in.nextInt();
        String cells = "";
        for (int row = 0; row < height; row++) cells += in.next();
        Deque<Integer> queue = new ArrayDeque<>(Arrays.asList(cells.indexOf('C')));
        mirrors.put(queue.peek(), -1);
        while (!queue.isEmpty()) {
            int at = queue.remove();
            for (int[] way : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int r = at / width, c = at % width;
                for (; r >= 0 && c >= 0 && r < height && c < width; r += way[0], c += way[1]) {
                    int cell = r * width + c;
                    if (cells.charAt(cell) == '*') break;
                    if (mirrors.putIfAbsent(cell, mirrors.get(at) + 1) == null) queue.add(cell);
                }
            }
        }
        try (Writer out = new OutputStreamWriter(System.out)) {
            out.write(mirrors.get(cells.lastIndexOf('C')) + "\n");
        }
        System.exit(0);
    }
}
