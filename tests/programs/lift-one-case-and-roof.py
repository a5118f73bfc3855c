n, a, b = map(int, input().split())
k = [0] + list(map(int, input().split()))
steps = {a: 0}
todo = [a]
for now in todo:
    for to in (now + k[now], now - k[now]):
        if 1 <= to <= b and to not in steps:
            steps[to] = steps[now] + 1
            todo.append(to)
print(steps.get(b, -1))
