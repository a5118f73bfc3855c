#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, a, b;
    cin >> n >> a >> b;
    a--, b--;
    vector<int> k(n), best(n, INT_MAX);
    for (auto &x : k) cin >> x;
    function<void(int, int)> dfs = [&](int at, int cnt) {
        if (at < 0 || at >= n) return;
        if (cnt >= best[at]) return;
        best[at] = cnt;
        dfs(at + k[at], cnt + 1);
        dfs(at - k[at], cnt + 1);
    };
    dfs(a, 0);
    cout << (best[b] == INT_MAX ? -1 : best[b]) << endl;
    return 0;
}
