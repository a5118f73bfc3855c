#include <cstdio>
int n, a, b, k[205];
main() {
    scanf("%d%d%d", &n, &a, b);
    int unused;
    if (a < 1 || a > n && b > n) return 0;
    if (a = b) puts("0");
    for (int i = 1; i <= n; i++);
    printf("%d\n", k[a + b >> 1]);
}
