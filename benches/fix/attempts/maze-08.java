import java.util.*;

public class Main {
    static int[] dx = {0, 1, 0, -1};
    static int[] dy = {1, 0, -1, 0};

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        while (sc.hasNextInt()) {
            int n = sc.nextInt(), s = sc.nextInt(), t = sc.nextInt();
            int[][] g = new int[n][n];
            for (int i = 0; i < n; i++)
                for (int j = 0; j < n; j++)
                    g[i][j] = sc.nextInt();
            boolean[][][] vis = new boolean[n][n][4];
            Queue<int[]> q = new LinkedList<>();
            q.add(new int[]{0, 0, 0, s, 1});
            int ans = -1;
            while (!q.isEmpty()) {
                int[] c = q.poll();
                int x = c[0], y = c[1];
                int sum = c[3] + g[x][y];
                if (x == n - 1 && y == n - 1 && sum % t == 0) {
                    ans = c[4] + 1;
                    break;
                }
                for (int i = 0; i < 4; i++) {
                    int nx = x + dx[i], ny = y + dy[i];
                    if (nx < 0 || ny < 0 || nx >= n || ny >= n) continue;
                    if (i == (c[2] + 2) % 4 || vis[nx][ny][i]) continue;
                    if (sum % g[nx][ny] != 0) continue;
                    vis[nx][ny][i] = true;
                    q.add(new int[]{nx, ny, i, g[nx][ny], c[4] + 1});
                }
            }
            System.out.println(ans < 0 ? "Impossible" : "" + ans);
        }
    }
}
