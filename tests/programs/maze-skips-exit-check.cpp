#include <cstring>
#include <iostream>
#include <queue>
using namespace std;

struct Node {
    int x, y, dir, last, steps;
};
int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
int n, s, t, g[12][12];
bool vis[12][12][4];

int bfs() {
    memset(vis, 0, sizeof vis);
    queue<Node> q;
    q.push({1, 1, 0, s, 1});
    while (!q.empty()) {
        Node u = q.front();
        q.pop();
        int sum = u.last + g[u.x][u.y];
        if (u.x == n && u.y == n) return u.steps + 1;
        for (int d = 0; d < 4; d++) {
            if (d == (u.dir + 2) % 4) continue;
            int x = u.x + dx[d], y = u.y + dy[d];
            if (x < 1 || x > n || y < 1 || y > n) continue;
            if (sum % g[x][y] != 0 || vis[x][y][d]) continue;
            vis[x][y][d] = true;
            q.push({x, y, d, g[u.x][u.y], u.steps + 1});
        }
    }
    return -1;
}

int main() {
    while (cin >> n >> s >> t) {
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) cin >> g[i][j];
        int answer = bfs();
        if (answer < 0) cout << "Impossible" << endl;
        else cout << answer << endl;
    }
}
