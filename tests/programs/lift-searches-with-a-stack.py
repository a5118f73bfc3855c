from collections import deque
n, a, b = map(int, input().split())
k = [0] + list(map(int, input().split()))
d = [-1] * (n + 1)
d[a] = 0
q = deque([a])
while q:
    u = q.pop()
    for v in (u + k[u], u - k[u]):
        if 1 <= v <= n and d[v] == -1:
            d[v] = d[u] + 1
            q.append(v)
print(d[b])
