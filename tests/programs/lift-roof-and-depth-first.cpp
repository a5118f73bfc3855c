// --judge luogu. Two mistakes that each have a name (goal-as-roof, not-shortest).
#include <cstdio>
int floors, from, goal, jump[256], fewest = -1;
bool been[256];
void ride(int at, int presses) {
    if (at == goal) {
        if (fewest < 0 || presses < fewest) fewest = presses;
        return;
    }
    been[at] = true;
    int above = at + jump[at], below = at - jump[at];
    if (above <= goal && !been[above]) ride(above, presses + 1);
    if (below > 0 && !been[below]) ride(below, presses + 1);
}
int main() {
    scanf("%d %d %d", &floors, &from, &goal);
    for (int f = 1; f <= floors; f++) scanf("%d", &jump[f]);
    ride(from, 0);
    printf("%d\n", fewest);
}
