#include <stdio.h>
#include <string.h>

typedef struct { int floor, presses; } Stop;

void push(int floor, int presses);
int search(int from, int to);

int n, k[201], visited[201], head, tail;
Stop queue[201];

int main(void)
{
    int a, b, i;
    while (scanf("%d", &n) == 1 && n != 0) {
        scanf("%d %d", &a, &b);
        for (i = 1; i <= n; i++)
            scanf("%d", &k[i]);
        printf("%d\n", search(a, b));
    }
    return 0;
}

void push(int floor, int presses)
{
    if (floor >= 1 && floor <= n && !visited[floor]) {
        visited[floor] = 1;
        queue[tail].floor = floor;
        queue[tail].presses = presses;
        tail++;
    }
}

int search(int from, int to)
{
    memset(visited, 0, sizeof(visited));
    head = tail = 0;
    push(from, 0);
    while (head < tail) {
        Stop now = queue[head++];
        if (now.floor == to)
            return now.presses;
        push(now.floor + k[now.floor], now.presses + 1);
        push(now.floor - k[now.floor], now.presses + 1);
    }
    return -1;
}
