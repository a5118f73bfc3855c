def bfs(n, a, b, k):
    q = [(a, 0)]
    seen = {a}
    while len(q) > 0:
        x, t = q.pop(0)
        if x == b:
            return t
        for y in [x + k[x - 1], x - k[x - 1]]:
            if 1 <= y <= n and y not in seen:
                seen.add(y)
                q.append((y, t + 1))
        return -1


n, a, b = [int(i) for i in input().split()]
k = [int(i) for i in input().split()]
print(bfs(n, a, b, k))
