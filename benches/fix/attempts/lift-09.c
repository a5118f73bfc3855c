#include <stdio.h>

int k[201], vis[201];
int que[1000], step[1000];

int main()
{
    int n, a, b, i;
    int head = 1, tail = 1;
    scanf("%d%d%d", &n, &a, &b);
    for (i = 1; i <= n; i++)
        scanf("%d", &k[i]);
    que[1] = a;
    vis[a] = 1;
    while (head < tail) {
        int x = que[head];
        if (x == b) {
            printf("%d", step[head]);
            return 0;
        }
        if (x + k[x] <= n && vis[x + k[x]] == 0) {
            tail++;
            que[tail] = x + k[x];
            step[tail] = step[head] + 1;
            vis[x + k[x]] = 1;
        }
        if (x - k[x] >= 1 && vis[x - k[x]] == 0) {
            tail++;
            que[tail] = x - k[x];
            step[tail] = step[head] + 1;
            vis[x - k[x]] = 1;
        }
        head++;
    }
    printf("-1");
    return 0;
}
