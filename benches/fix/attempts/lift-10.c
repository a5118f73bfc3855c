#include <stdio.h>
#define INF 99999
int n, a, b, k[205], best[205];

void dfs(int x, int t)
{
    best[x] = t;
    if (x + k[x] <= n && t + 1 < best[x + k[x]])
        dfs(x + k[x], t + 1);
    if (x - k[x] >= 1 && t + 1 < best[x - k[x]]);
        dfs(x - k[x], t + 1);
}

int main()
{
    int i;
    while (scanf("%d", &n) != EOF && n != 0) {
        scanf("%d %d", &a, &b);
        for (i = 1; i <= n; i++) {
            scanf("%d", &k[i]);
            best[i] = INF;
        }
        dfs(a, 0);
        printf("%d\n", best[b] == INF ? -1 : best[b]);
    }
    return 0;
}
