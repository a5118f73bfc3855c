from collections import deque

n, a, b = map(int, input().split())
k = [0] + list(map(int, input().split()))
dist = [-1] * (n + 1)
dist[a] = 0
q = deque([a])
while q:
    x = q.popleft()
    for y in (x + k[x], x - k[x]):
        if y >= 1 and y <= n and dist[y] == -1:
            dist[y] = dist[x] + 1
            q.append(y)
print(dist[b])
