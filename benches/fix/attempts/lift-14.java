import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int a = sc.nextInt();
        int b = sc.nextInt();
        int[] k = new int[n + 1];
        for (int i = 1; i <= n; i++) {
            k[i] = sc.nextInt();
        }
        boolean[] vis = new boolean[n + 1];
        Queue<Integer> queue = new LinkedList<>();
        queue.offer(a);
        vis[a] = true;
        int step = 0;
        while (!queue.isEmpty()) {
            for (int i = 0; i < queue.size(); i++) {
                int cur = queue.poll();
                if (cur == b) {
                    System.out.println(step);
                    return;
                }
                int up = cur + k[cur];
                int down = cur - k[cur];
                if (up <= n && !vis[up]) {
                    vis[up] = true;
                    queue.offer(up);
                }
                if (down >= 1 && !vis[down]) {
                    vis[down] = true;
                    queue.offer(down);
                }
            }
            step++;
        }
        System.out.println(-1);
    }
}
