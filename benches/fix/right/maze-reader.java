import java.io.*;
import java.util.*;

public class Main {
    static final int[] DR = {0, 1, 0, -1}, DC = {1, 0, -1, 0};

    static int[] numbers(String line) {
        String[] words = line.trim().split("\\s+");
        int[] result = new int[words.length];
        for (int i = 0; i < words.length; i++) result[i] = Integer.parseInt(words[i]);
        return result;
    }

    static int search(int[][] grid, int n, int s, int t) {
        boolean[][][] seen = new boolean[n][n][4];
        Queue<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0, 0, s, 1});
        while (!queue.isEmpty()) {
            int[] u = queue.poll();
            int here = grid[u[0]][u[1]], sum = here + u[3];
            if (u[0] == n - 1 && u[1] == n - 1 && sum % t == 0) return u[4] + 1;
            for (int d = 0; d < 4; d++) {
                int r = u[0] + DR[d], c = u[1] + DC[d];
                if (d == (u[2] + 2) % 4 || r < 0 || c < 0 || r >= n || c >= n) continue;
                if (seen[r][c][d] || sum % grid[r][c] != 0) continue;
                seen[r][c][d] = true;
                queue.add(new int[] {r, c, d, here, u[4] + 1});
            }
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = reader.readLine()) != null; ) {
            if (line.trim().isEmpty()) continue;
            int[] head = numbers(line);
            int[][] grid = new int[head[0]][];
            for (int i = 0; i < head[0]; i++) grid[i] = numbers(reader.readLine());
            int moves = search(grid, head[0], head[1], head[2]);
            System.out.println(moves < 0 ? "Impossible" : "" + moves);
        }
    }
}
