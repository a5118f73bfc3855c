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
int search(int a) {
	for (int b = 0; b < a; b++) { int a = b; k[a] = 1; }
	struct Node { int x; Node(int x) : x(x) {} };
	int n = a;
	return n;
}
