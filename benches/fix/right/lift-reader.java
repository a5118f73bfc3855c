import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        String[] first = reader.readLine().trim().split("\\s+");
        int n = Integer.parseInt(first[0]);
        int start = Integer.parseInt(first[1]) - 1;
        int end = Integer.parseInt(first[2]) - 1;
        int[] k = Arrays.stream(reader.readLine().trim().split("\\s+")).mapToInt(Integer::parseInt).toArray();
        int[] presses = new int[n];
        Arrays.fill(presses, -1);
        presses[start] = 0;
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        queue.add(start);
        while (!queue.isEmpty()) {
            int floor = queue.poll();
            for (int next : new int[] {floor - k[floor], floor + k[floor]}) {
                if (next < 0 || next >= n || presses[next] != -1) continue;
                presses[next] = presses[floor] + 1;
                queue.add(next);
            }
        }
        System.out.println(presses[end]);
    }
}
