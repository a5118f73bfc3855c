import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            int n = in.nextInt();
            if (n == 0) break;
            int a = in.nextInt(), b = in.nextInt();
            int[] k = new int[n + 1], step = new int[n + 1];
            for (int i = 1; i < n; i++) k[i] = in.nextInt();
            Arrays.fill(step, -1);
            Queue<Integer> q = new LinkedList<>();
            q.add(a);
            step[a] = 0;
            while (!q.isEmpty()) {
                int now = q.poll();
                for (int next : new int[] {now + k[now], now - k[now]}) {
                    if (next >= 1 && next <= n && step[next] < 0) {
                        step[next] = step[now] + 1;
                        q.add(next);
                    }
                }
            }
            System.out.println(step[b]);
        }
    }
}
