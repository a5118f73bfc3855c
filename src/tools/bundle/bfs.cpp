#include <cassert>
#include <cstddef>
#include <vector>

using std::size_t;

// A state. It has 32 bits.
typedef unsigned Number;

// The search for any problem: a distance, a route, or all distances at once.
// The states are 0 to states() - 1, and the methods that describe them must be const.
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
//         assert(bfs.path(NumberLine()).back() == 17);
//         assert(bfs.reached(10) && !bfs.reached(99));
//         std::vector<Number> starts(1, 49);
//         assert(bfs.distancesFrom(NumberLine(), starts)[99] == 2);
//     }
class Bfs {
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
                assert(!allowed && "a state is out of bounds");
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

    // The states of a shortest route, from the start to a goal. It is empty if there is none.
    template <class Space>
    std::vector<Number> path(const Space& space) {
        Frontier frontier = restart(space.states(), REGULAR_MOVES);
        frontier.visit(space.start(), true);
        pushedBefore.clear();
        pushedBefore.reserve(queue.size());
        for (const Number* head = &queue[0]; head < frontier.tail; ++head) {
            if (space.isGoal(*head)) return routeTo(head - &queue[0]);
            pushedBefore.push_back(frontier.tail - &queue[0]);
            space.successors(*head, frontier);
        }
        return std::vector<Number>();
    }

    // For each state, the fewest moves from the nearest of the starts, or -1. The starts may repeat
    // or be empty. The space needs no start() or isGoal() for this.
    template <class Space>
    std::vector<long> distancesFrom(const Space& space, const std::vector<Number>& starts) {
        std::vector<long> distances(space.states(), -1);
        Frontier frontier = restart(space.states(), REGULAR_MOVES);
        for (size_t i = 0; i < starts.size(); ++i) frontier.visit(starts[i], true);
        const Number* head = &queue[0];
        for (long moves = 0; head < frontier.tail; ++moves) {
            for (const Number* levelEnd = frontier.tail; head < levelEnd; ++head) {
                distances[*head] = moves;
                space.successors(*head, frontier);
            }
        }
        return distances;
    }

    // Whether the last search came to the state. One that finds no goal comes to all that it can.
    bool reached(Number state) const { return state < seen.size() && seen[state]; }

private:
    // Forgets the last search. Each buffer has a spare slot, so neither is ever empty.
    Frontier restart(size_t states, Tuning tuning) {
        seen.assign(states + 1, 0);
        if (queue.size() < seen.size()) queue.resize(seen.size());
        Frontier frontier = {states, &seen[0], &queue[0], tuning};
        return frontier;
    }

    // The route to the state at a place in the queue. That state was pushed by the last one whose
    // turn began before the queue had that place.
    std::vector<Number> routeTo(size_t place) const {
        std::vector<Number> backwards(1, queue[place]);
        while (place > 0) {
            size_t parent = place - 1;
            while (pushedBefore[parent] > place) --parent;
            backwards.push_back(queue[parent]);
            place = parent;
        }
        return std::vector<Number>(backwards.rbegin(), backwards.rend());
    }

    std::vector<unsigned char> seen;
    std::vector<Number> queue;
    // For each state in the queue, how many had been pushed before its turn.
    std::vector<Number> pushedBefore;
};
