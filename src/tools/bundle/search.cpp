#include <cassert>
#include <cstddef>
#include <vector>

using std::size_t;

// A state, or a number of the input. It has 32 bits.
typedef unsigned Number;

// Breadth-first search over the states 0 to states() - 1. It keeps its buffers between cases.
class BfsCore {
public:
    // The fewest moves from the start to a goal, or -1.
    template <class Space>
    long distance(const Space& space) {
        Frontier frontier = restart(space.states(), RANDOM_MOVES);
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

    // Which kind of puzzle the search should be fastest on. The result is the same for both. With
    // regular moves, the processor can guess which of them lead to new states, so an `if` is cheap.
    enum Tuning { REGULAR_MOVES, RANDOM_MOVES };

    struct Frontier {
        size_t states;
        unsigned char* seen;
        Number* tail;
        Tuning tuning;

        // Marks and pushes a new state. A move that is not allowed is ignored, whatever its number.
        void visit(Number state, bool allowed) {
            if (state >= states) {
                assert(!allowed);
                return;
            }
            if (tuning == REGULAR_MOVES && (!allowed || seen[state])) return;
            // An `if` that is hard to predict is slow. So we always write the state behind the
            // queue, and move the tail past it only if it is allowed and new.
            *tail = state;
            tail += allowed > seen[state];
            seen[state] |= allowed;
        }
    };

protected:
    // Forgets the last search. Each buffer has a spare slot, so neither is ever empty.
    Frontier restart(size_t states, Tuning tuning) {
        seen.assign(states + 1, 0);
        if (queue.size() < seen.size()) queue.resize(seen.size());
        Frontier frontier = {states, &seen[0], &queue[0], tuning};
        return frontier;
    }

    std::vector<unsigned char> seen;
    std::vector<Number> queue;
};
