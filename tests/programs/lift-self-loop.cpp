#include <algorithm>
#include <iostream>
using namespace std;

const int INF = 1000000;
int g[205][205], d[205], done[205];

int main() {
    int n, a, b;
    while (cin >> n && n) {
        cin >> a >> b;
        for (int i = 1; i <= n; i++) {
            int k;
            cin >> k;
            for (int j = 1; j <= n; j++) g[i][j] = i == j ? 0 : INF;
            if (i + k <= n) g[i][i + k] = 1;
            if (i - k >= 1) g[i][i - k] = 1;
        }
        for (int i = 1; i <= n; i++) d[i] = g[a][i], done[i] = i == a;
        for (int round = 1; round < n; round++) {
            int u = 0;
            for (int i = 1; i <= n; i++)
                if (!done[i] && (u == 0 || d[i] < d[u])) u = i;
            done[u] = 1;
            for (int i = 1; i <= n; i++) d[i] = min(d[i], d[u] + g[u][i]);
        }
        cout << (d[b] >= INF ? -1 : d[b]) << endl;
    }
}
