#include <stdio.h>
#include <string.h>
#define N 11
#define OUT(x, y) ((x) < 0 || (y) < 0 || (x) >= n || (y) >= n)
int dir[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
int a[N][N], step[N][N][4], qx[500], qy[500], qd[500];
int main() {
    int n, s, t, i, j, l, r;
    while (~scanf("%d%d%d", &n, &s, &t)) {
        for (i = 0; i < n; i++)
            for (j = 0; j < n; j++) scanf("%d", &a[i][j]);
        memset(step, 0, sizeof step);
        qx[0] = qy[0] = qd[0] = 0;
        step[0][0][0] = 1;
        for (l = 0, r = 1; l < r; l++) {
            int x = qx[l], y = qy[l], d = qd[l];
            int sum = a[x][y] + (l ? a[x - dir[d][0]][y - dir[d][1]] : s);
            if (x == n - 1 && y == n - 1 && sum % t == 0) {
                printf("%d\n", step[x][y][d] + 1);
                goto next;
            }
            for (i = 0; i < 4; i++) {
                int u = x + dir[i][0], v = y + dir[i][1];
                if ((i ^ d) == 2 || OUT(u, v) || step[u][v][i] || sum % a[u][v]) continue;
                step[u][v][i] = step[x][y][d] + 1;
                qx[r] = u, qy[r] = v, qd[r] = i;
                r++;
            }
        }
        puts("Impossible");
    next:;
    }
    return 0;
}
