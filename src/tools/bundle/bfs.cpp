// The search for any problem: a distance, a route, or all distances at once.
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
class Bfs : public BfsCore {
public:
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

    // For each state in the queue, how many had been pushed before its turn.
    std::vector<Number> pushedBefore;
};
