import java.util.*;

public class Main {
    static int[] k, dist;

    static int bfs(int n, int a, int b) {
        Arrays.fill(dist, -1);
        Queue<Integer> queue = new LinkedList<>();
        queue.offer(a);
        dist[a] = 0;
        while (!queue.isEmpty()) {
            int cur = queue.poll();
            int up = cur + k[cur], down = cur - k[cur];
            if (up <= n && dist[up] == -1) {
                dist[up] = dist[cur] + 1;
                queue.offer(up);
            }
            if (down >= 1 && dist[down] == -1) {
                dist[down] = dist[cur] + 1;
                queue.offer(down);
            }
        }
        return dist[b];
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            int n = in.nextInt();
            if (n == 0) break;
            int a = in.nextInt(), b = in.nextInt();
            k = new int[n + 1];
            dist = new int[n + 1];
            for (int i = 1; i <= n; i++) k[i] = in.nextInt();
            System.out.println(bfs(n, a, b));
        }
    }
}
