#include <stdio.h>
static int K[256], D[256], Q[256];
static int solve(int n, int a, int b) {
    int i, h = 0, t = 0;
    for (i = 1; i <= n; i++) D[i] = -1;
    D[a] = 0;
    Q[t++] = a;
    while (h < t) {
        int u = Q[h++], s;
        for (s = -1; s <= 1; s += 2) {
            int v = u + s * K[u];
            if (v >= 1 && v <= n && D[v] < 0) {
                D[v] = D[u] + 1;
                Q[t++] = v;
            }
        }
    }
    return D[b];
}
int n, a, b, i;
int main() {
    freopen("lift.in", "r", stdin);
    freopen("lift.out", "w", stdout);
    scanf("%d%d%d", &n, &a, &b);
    for (i = 1; i <= n; i++) scanf("%d", K + i);
    printf("%d\n", solve(n, a, b));
}
