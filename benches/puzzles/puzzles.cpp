// The problems of puzzles.rs, each solved with `bundle bfs --lang cpp` and with a `std::queue` loop.
// It prints our speed as a multiple of that loop's. Both use the same state numbers and the same moves.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <queue>

// A piece on a board with walls. It goes from the first cell to the last.
template <int MOVES>
struct Board {
    std::vector<char> open;
    int side;
    int moves[MOVES][2];

    size_t states() const { return open.size(); }
    Number start() const { return 0; }
    bool isGoal(Number cell) const { return cell == open.size() - 1; }

    template <class Frontier>
    void successors(Number cell, Frontier& frontier) const {
        int fromRow = int(cell) / side, fromColumn = int(cell) % side;
        for (int i = 0; i < MOVES; ++i) {
            int row = fromRow + moves[i][0], column = fromColumn + moves[i][1];
            int next = row * side + column;
            bool isInside = row >= 0 && column >= 0 && row < side && column < side;
            frontier.visit(next, isInside && open[next]);
        }
    }
};

// Add one, take one away or double.
struct Line {
    Number size, goal;

    size_t states() const { return size; }
    Number start() const { return 5; }
    bool isGoal(Number n) const { return n == goal; }

    template <class Frontier>
    void successors(Number n, Frontier& frontier) const {
        frontier.visit(n + 1, n + 1 < size);
        frontier.visit(n - 1, n > 0);
        frontier.visit(2 * n, 2 * n < size);
    }
};

// The loop that a contestant would type. A state's label is its parent or its distance, or else -1.
struct Typed {
    std::vector<int> labels;
    std::queue<int> queue;
    int label;

    void visit(Number next, bool allowed) {
        if (allowed && labels[next] == -1) {
            labels[next] = label;
            queue.push(next);
        }
    }

    template <bool PARENTS, class Space>
    static std::vector<int> run(const Space& space, const std::vector<Number>& starts, int goal) {
        Typed typed = {std::vector<int>(space.states(), -1), {}, 0};
        for (Number start : starts) typed.visit(start, true);
        for (; !typed.queue.empty() && typed.queue.front() != goal; typed.queue.pop()) {
            int state = typed.queue.front();
            typed.label = PARENTS ? state : typed.labels[state] + 1;
            space.successors(state, typed);
        }
        return std::move(typed.labels);
    }
};

template <class Distances>
long sum(const Distances& distances) {
    long total = 0;
    for (long distance : distances) total += std::max(distance, 0L);
    return total;
}

void compare(const char* name, std::function<long()> ours, std::function<long()> theirs) {
    double least[2] = {1e9, 1e9};
    for (int round = 0; round < 7; ++round) {
        long answers[2];
        for (int i = 0; i < 2; ++i) {
            auto began = std::chrono::steady_clock::now();
            answers[i] = i == 0 ? ours() : theirs();
            std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
            least[i] = std::min(least[i], took.count());
        }
        assert(answers[0] == answers[1]);
    }
    std::printf("%s %.2f\n", name, least[1] / least[0]);
}

int main(int argc, char** argv) {
    // The size comes from outside, as it does on a judge.
    int side = argc > 1 ? std::atoi(argv[1]) : 2000;
    int cells = side * side;

    Board<8> knight = {std::vector<char>(cells, true), side,
                       {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}}};
    compare("knight-route", [&] { return Bfs().path(knight).size(); }, [&] {
        std::vector<int> parents = Typed::run<true>(knight, {0}, cells - 1);
        long length = 1;
        for (int cell = cells - 1; cell != 0; cell = parents[cell]) ++length;
        return length;
    });

    Board<4> cave = {{}, side, {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    unsigned long long seed = 1;
    for (int cell = 0; cell < cells; ++cell) {
        seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
        cave.open.push_back(seed >> 62 != 0);
    }
    std::vector<Number> springs;
    for (int i = 1; i < 20; ++i) springs.push_back(i * i * 7919 % cells);
    compare("flood-distances", [&] { return sum(Bfs().distancesFrom(cave, springs)); },
            [&] { return sum(Typed::run<false>(cave, springs, -1)); });

    Line line = {Number(cells), Number(cells / 3 * 2 + 1)};
    compare("line-distance", [&] { return Bfs().distance(line); },
            [&] { return Typed::run<false>(line, {5}, line.goal)[line.goal]; });
}
