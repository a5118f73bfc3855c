#include <iostream>
#include <queue>
using namespace std;

int main() {
    int n, a, b, k[205];
    while (cin >> n && n) {
        cin >> a >> b;
        for (int i = 1; i <= n; i++) cin >> k[i];
        queue<pair<int, int>> q;
        q.push({a, 0});
        while (!q.empty() && q.front().first != b) {
            int now = q.front().first, steps = q.front().second;
            q.pop();
            if (now + k[now] <= n) q.push({now + k[now], steps + 1});
            if (now - k[now] >= 1) q.push({now - k[now], steps + 1});
        }
        cout << (q.empty() ? -1 : q.front().second) << endl;
    }
}
