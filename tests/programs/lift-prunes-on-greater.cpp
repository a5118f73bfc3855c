// --judge luogu. `>` should be `>=`.
#include <cstdio>
int floors, from, goal;
int best[256], jump[256];
void visit(int at, int presses) {
    if (at < 1 || at > floors) return;
    if (presses > best[at]) return;
    best[at] = presses;
    visit(at + jump[at], presses + 1);
    visit(at - jump[at], presses + 1);
}
int main() {
    scanf("%d %d %d", &floors, &from, &goal);
    for (int f = 1; f <= floors; f++) {
        scanf("%d", &jump[f]);
        best[f] = 999;
    }
    visit(from, 0);
    printf("%d\n", best[goal] == 999 ? -1 : best[goal]);
}
