#include <algorithm>
#include <iostream>
using namespace std;
const int INF = 1000000;
int n, a, b, f[205][205];
int main() {
    cin >> n >> a >> b;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= n; j++) f[i][j] = i == j ? 0 : INF;
    for (int i = 1; i <= n; i++) {
        int k;
        cin >> k;
        if (k > 0 && i + k <= n) f[i][i + k] = f[i + k][i] = 1;
        if (k > 0 && i - k >= 1) f[i][i - k] = f[i - k][i] = 1;
    }
    for (int m = 1; m <= n; m++)
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) f[i][j] = min(f[i][j], f[i][m] + f[m][j]);
    cout << (f[a][b] == INF ? -1 : f[a][b]) << endl;
}
