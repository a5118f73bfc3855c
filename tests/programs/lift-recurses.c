#include <stdio.h>

int n, a, b, k[205];

int go(int now, int steps) {
    if (now < 1 || now > n) return -1;
    if (now == b) return steps;
    int up = go(now + k[now], steps + 1);
    return up != -1 ? up : go(now - k[now], steps + 1);
}

int main() {
    while (scanf("%d", &n) == 1 && n) {
        scanf("%d%d", &a, &b);
        for (int i = 1; i <= n; i++) scanf("%d", &k[i]);
        printf("%d\n", go(a, 0));
    }
}
