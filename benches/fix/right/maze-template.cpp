#include <iostream>
#include <map>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

template <class T> using Grid = vector<vector<T>>;
struct Pos {
    int r, c;
    Pos operator+(const Pos& o) const { return {r + o.r, c + o.c}; }
    bool operator==(const Pos& o) const { return r == o.r && c == o.c; }
    bool operator<(const Pos& o) const { return r != o.r ? r < o.r : c < o.c; }
};
using State = pair<Pos, Pos>;
const Pos MOVES[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

template <class T> int solve(const Grid<T>& g, Pos goal) {
    map<State, int> dist;
    queue<State> q;
    State start = {{1, 0}, {1, 1}};
    dist[start] = 1;
    q.push(start);
    for (; !q.empty(); q.pop()) {
        Pos prev = q.front().first, cur = q.front().second;
        if (cur == goal) return dist[q.front()];
        T sum = g[prev.r][prev.c] + g[cur.r][cur.c];
        for (Pos move : MOVES) {
            Pos next = cur + move;
            if (next == prev || next.c == 0 || g[next.r][next.c] == 0) continue;
            if (sum % g[next.r][next.c] == 0 && !dist.count({cur, next})) {
                dist[{cur, next}] = dist[{prev, cur}] + 1;
                q.push({cur, next});
            }
        }
    }
    return -1;
}

int main() {
    for (int n, s, t; cin >> n >> s >> t;) {
        Grid<long long> g(n + 2, vector<long long>(n + 2));
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) cin >> g[r][c];
        g[1][0] = s;
        g[n][n + 1] = t;
        int moves = solve(g, Pos{n, n + 1});
        if (moves < 0) cout << "Impossible\n";
        else cout << moves << "\n";
    }
}
