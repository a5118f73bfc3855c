#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

int k[205], step[205];

int main() {
    static int n, a, b;
    while (scanf("%d", &n) && n != 0) {
        scanf("%d %d", &a, &b);
        for (int i = 1; i <= n; i++) scanf("%d", &k[i]);
        memset(step, -1, sizeof step);
        queue<int> q;
        q.push(a);
        step[a] = 0;
        while (!q.empty()) {
            int now = q.front();
            q.pop();
            int up = now + k[now], down = now - k[now];
            if (up <= n && step[up] == -1) step[up] = step[now] + 1, q.push(up);
            if (down >= 1 && step[down] == -1) step[down] = step[now] + 1, q.push(down);
        }
        printf("%d\n", step[b]);
    }
}
