#include <stdio.h>
#include <time.h>
int n, a, b, k[205], used[205], ans = 1000;
void dfs(int x, int step) {
    if (step >= ans || clock() > CLOCKS_PER_SEC / 10) return;
    if (x == b) {
        ans = step;
        return;
    }
    used[x] = 1;
    if (x - k[x] >= 1 && !used[x - k[x]]) dfs(x - k[x], step + 1);
    if (x + k[x] <= n && !used[x + k[x]]) dfs(x + k[x], step + 1);
    used[x] = 0;
}
int main(void) {
    int i;
    scanf("%d%d%d", &n, &a, &b);
    for (i = 1; i <= n; i++) scanf("%d", &k[i]);
    dfs(a, 0);
    printf("%d\n", ans == 1000 ? -1 : ans);
    return 0;
}
