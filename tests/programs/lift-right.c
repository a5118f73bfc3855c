#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
#ifndef ONLINE_JUDGE
    freopen("lift.in", "r", stdin);
#endif
    int n, a, b;
    while (scanf("%d", &n) == 1 && n != 0) {
        scanf("%d %d", &a, &b);
        /* Never freed: a leak is no fault. */
        int *k = malloc((n + 1) * sizeof(int));
        int step[201], queue[201], head = 0, tail = 0;
        for (int i = 1; i <= n; i++) scanf("%d", &k[i]);
        memset(step, -1, sizeof step);
        step[a] = 0;
        queue[tail++] = a;
        while (head < tail) {
            int now = queue[head++];
            for (int sign = -1; sign <= 1; sign += 2) {
                int next = now + sign * k[now];
                if (next >= 1 && next <= n && step[next] == -1) {
                    step[next] = step[now] + 1;
                    queue[tail++] = next;
                }
            }
        }
        printf("%d\n", step[b]);
    }
    return 0;
}
