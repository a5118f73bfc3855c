import java.util.*;

public class Main implements Runnable {
    public static void main(String[] args) {
        new Thread(null, new Main(), "big stack", 1 << 26).start();
    }

    public void run() {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), a = in.nextInt(), b = in.nextInt();
        int[] k = new int[n + 1], d = new int[n + 1];
        for (int i = 1; i <= n; i++) k[i] = in.nextInt();
        Arrays.fill(d, -1);
        Queue<Integer> q = new LinkedList<>();
        q.add(a);
        d[a] = 0;
        while (!q.isEmpty()) {
            int x = q.poll();
            for (int y : new int[] {x + k[x], x - k[x]}) {
                if (y < 1) continue;
                // The top of the building is not tested.
                int next = d[x] + 1;
                if (d[y] < 0) {
                    d[y] = next;
                    q.add(y);
                }
            }
        }
        System.out.println(d[b]);
    }
}
