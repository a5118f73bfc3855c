#include <bits/stdc++.h>
#define int long long
#define rep(i, l, r) for (int i = (l); i <= (r); ++i)
#define pii pair<int, int>
#define fi first
#define se second
using namespace std;
const int MAXN = 210;
int n, s, t, jump[MAXN];
bool used[MAXN];
signed main() {
    ios::sync_with_stdio(false);
    cin >> n >> s >> t;
    rep(i, 1, n) cin >> jump[i];
    queue<pii> q;
    q.push({s, 0});
    used[s] = true;
    while (!q.empty()) {
        pii p = q.front();
        q.pop();
        if (p.fi == t) {
            cout << p.se << '\n';
            return 0;
        }
        for (int sign : {-1, 1}) {
            int to = p.fi + sign * jump[p.fi];
            if (to < 1 || to > n || used[to]) continue;
            used[to] = true;
            q.push({to, p.se + 1});
        }
    }
    cout << -1 << '\n';
}
