#include <stdio.h>
#include <string.h>

int n, s, t, map[12][12], dis[12][12][4];
int qx[500], qy[500], qd[500];
int dx[4] = {0, 1, 0, -1};
int dy[4] = {1, 0, -1, 0};

int main()
{
    int i, j, head, tail, ans;
    while (scanf("%d %d %d", &n, &s, &t) != EOF) {
        memset(map, 0, sizeof(map));
        memset(dis, 0, sizeof(dis));
        for (i = 1; i <= n; i++)
            for (j = 1; j <= n; j++)
                scanf("%d", &map[i][j]);
        map[1][0] = s;
        head = tail = ans = 0;
        qx[0] = 1; qy[0] = 1; qd[0] = 0; tail++;
        dis[1][1][0] = 1;
        while (head < tail && ans == 0) {
            int x = qx[head], y = qy[head], d = qd[head];
            int sum = map[x][y] + map[x - dx[d]][y - dy[d]];
            head++;
            if (x == n && y == n && sum % t == 0)
                ans = dis[x][y][d] + 1;
            for (i = 0; i < 4; i++) {
                int nx = x + dx[i], ny = y + dx[i];
                if (i == (d + 2) % 4 || nx < 1 || nx > n || ny < 1 || ny > n)
                    continue;
                if (sum % map[nx][ny] == 0 && dis[nx][ny][i] == 0) {
                    dis[nx][ny][i] = dis[x][y][d] + 1;
                    qx[tail] = nx; qy[tail] = ny; qd[tail] = i;
                    tail++;
                }
            }
        }
        if (ans) printf("%d\n", ans);
        else printf("Impossible\n");
    }
    return 0;
}
