import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            int n = in.nextInt();
            if (n == 0) break;
            int a = in.nextInt(), b = in.nextInt();
            int[] k = new int[n + 1];
            int[] dist = new int[n];
            for (int i = 1; i <= n; i++) k[i] = in.nextInt();
            Arrays.fill(dist, -1);
            dist[a] = 0;
            LinkedList<Integer> list = new LinkedList<Integer>();
            list.add(a);
            while (list.size() > 0) {
                int x = list.removeFirst();
                int[] next = {x + k[x], x - k[x]};
                for (int y : next) {
                    if (y >= 1 && y <= n && dist[y] == -1) {
                        dist[y] = dist[x] + 1;
                        list.add(y);
                    }
                }
            }
            System.out.println(dist[b]);
        }
    }
}
