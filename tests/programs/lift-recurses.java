import java.util.Scanner;

public class Main {
    static int n, b, best;
    static int[] k = new int[205];

    static void dfs(int now, int steps) {
        if (now < 1 || now > n || steps >= best) return;
        if (now == b) {
            best = steps;
            return;
        }
        dfs(now + k[now], steps + 1);
        dfs(now - k[now], steps + 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNext() && (n = in.nextInt()) != 0) {
            int a = in.nextInt();
            b = in.nextInt();
            for (int i = 1; i <= n; i++) k[i] = in.nextInt();
            best = Integer.MAX_VALUE;
            dfs(a, 0);
            System.out.println(best == Integer.MAX_VALUE ? -1 : best);
        }
    }
}
