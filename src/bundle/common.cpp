#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <vector>

using std::size_t;

// At least 32 bits wide. Nothing below needs more.
typedef unsigned long Number;

const Number MAX_NUMBER = 4294967295UL;

// Stops on broken input. The answers so far are kept.
void require(bool valid) {
    if (valid) return;
    std::fputs("error: bad input\n", stderr);
    std::exit(2);
}

// White space, or the Ctrl-Z that ends DOS files.
bool isSeparator(int c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x1a; }

// Reads the next number, or returns false at the end of input.
bool tryRead(Number& value) {
    int c = std::getchar();
    while (isSeparator(c)) c = std::getchar();
    if (c == EOF) return false;
    if (c == '+') c = std::getchar();
    value = 0;
    do {
        require(c >= '0' && c <= '9' && value <= (MAX_NUMBER - (c - '0')) / 10);
        value = value * 10 + (c - '0');
        c = std::getchar();
    } while (c != EOF && !isSeparator(c));
    return true;
}

Number readAtLeast(Number least) {
    Number value = 0;
    require(tryRead(value) && value >= least);
    return value;
}

// Breadth-first search over the states 0 to states() - 1. It keeps its buffers between cases.
class Bfs {
public:
    // The fewest moves from the start to a goal, or -1.
    template <class Space>
    long distance(const Space& space) {
        seen.assign(space.states(), 0);
        queue.clear();
        visit(space.start());
        size_t head = 0;
        for (long moves = 0; head < queue.size(); ++moves) {
            for (size_t levelEnd = queue.size(); head < levelEnd; ++head) {
                if (space.isGoal(queue[head])) return moves;
                space.successors(queue[head], *this);
            }
        }
        return -1;
    }

    void visit(size_t state) {
        if (seen[state]) return;
        seen[state] = 1;
        queue.push_back(state);
    }

private:
    std::vector<char> seen;
    std::vector<size_t> queue;
};

template <class Problem>
void solve(const char* noRoute) {
    Problem problem;
    Bfs bfs;
    while (problem.read()) {
        long moves = bfs.distance(problem);
        if (moves < 0) std::puts(noRoute);
        else std::printf("%ld\n", moves + Problem::FREE_MOVES);
        std::fflush(stdout);
    }
}
