#include <iostream>
#include <queue>
#include <vector>

class Lift {
public:
    explicit Lift(int floors) : top(floors), moves(floors + 1), steps(floors + 1, -1) {}

    void read(std::istream& in) {
        for (int floor = 1; floor <= top; ++floor) in >> moves[floor];
    }

    int shortest(int from, int to) {
        steps[from] = 0;
        open.push(from);
        while (!open.empty()) {
            int here = open.front();
            open.pop();
            visit(here, here + moves[here]);
            visit(here, here - moves[here]);
        }
        return steps[to];
    }

private:
    bool exists(int floor) const { return floor >= 1 && floor <= top; }

    void visit(int here, int next) {
        if (!exists(next) || steps[next] != -1) return;
        steps[next] = steps[here] + 1;
        open.push(next);
    }

    int top;
    std::vector<int> moves, steps;
    std::queue<int> open;
};

int main() {
    int n, a, b;
    while (std::cin >> n && n != 0) {
        std::cin >> a >> b;
        Lift lift(n);
        lift.read(std::cin);
        std::cout << lift.shortest(a, b) << std::endl;
    }
}
