#include <cstdio>
#include <queue>
using namespace std;
int n, st, ed, k[205], dis[205];
bool used[205];
int main() {
    scanf("%d %d %d", &n, &ed, &st);
    for (int i = 1; i <= n; i++) scanf("%d", &k[i]);
    queue<int> q;
    q.push(st);
    used[st] = true;
    while (q.size()) {
        int u = q.front();
        q.pop();
        for (int s = -1; s <= 1; s += 2) {
            int v = u + s * k[u];
            if (v < 1 || v > n || used[v]) continue;
            used[v] = true;
            dis[v] = dis[u] + 1;
            q.push(v);
        }
    }
    printf("%d\n", used[ed] ? dis[ed] : -1);
}
