#include <cassert>
#include <cstddef>
#include <vector>

using std::size_t;

// A state, or a number of the input. It has 32 bits.
typedef unsigned Number;

// Breadth-first search over the states 0 to states() - 1. It keeps its buffers between cases.
// For example, turn 5 into 17 in the fewest steps, where a step adds one, takes one or doubles:
//
//     struct NumberLine {
//         size_t states() const { return 100; }
//         Number start() const { return 5; }
//         bool isGoal(Number n) const { return n == 17; }
//         void successors(Number n, Bfs::Frontier& frontier) const {
//             frontier.visit(n + 1, n < 99);
//             frontier.visit(n - 1, n > 0);
//             frontier.visit(n * 2, n * 2 <= 99);
//         }
//     };
//
//     int main() {
//         Bfs bfs;
//         assert(bfs.distance(NumberLine()) == 4);
//     }
class Bfs {
public:
    // The fewest moves from the start to a goal, or -1.
    template <class Space>
    long distance(const Space& space) {
        seen.assign(space.states(), 0);
        if (queue.size() <= seen.size()) queue.resize(seen.size() + 1);
        Frontier frontier = {seen.size(), &seen[0], &queue[0]};
        frontier.visit(space.start(), true);
        const Number* head = &queue[0];
        for (long moves = 0; head < frontier.tail; ++moves) {
            for (const Number* levelEnd = frontier.tail; head < levelEnd; ++head) {
                if (space.isGoal(*head)) return moves;
                space.successors(*head, frontier);
            }
        }
        return -1;
    }

    struct Frontier {
        size_t states;
        unsigned char* seen;
        Number* tail;

        // Pushes a state that is new. A move that is not allowed is ignored, whatever its number.
        void visit(Number state, bool allowed) {
            if (state >= states) {
                assert(!allowed);
                return;
            }
            // An `if` that is hard to predict is slow. So we always write the state behind the
            // queue, and move the tail past it only if it is allowed and new.
            *tail = state;
            tail += allowed > seen[state];
            seen[state] |= allowed;
        }
    };

private:
    std::vector<unsigned char> seen;
    std::vector<Number> queue;
};
