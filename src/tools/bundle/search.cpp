// Breadth-first search over the states 0 to states() - 1. A state is marked when it is pushed.
struct Frontier {
    unsigned char* seen;
    Number* tail;

    // An `if` that is hard to predict is slow. So we always write the state behind the queue, and
    // move the tail past it only if the move is allowed and the state is new.
    void visit(Number state, bool allowed) {
        *tail = state;
        tail += allowed > seen[state];
        seen[state] |= allowed;
    }
};

// The fewest moves from the start to a goal, or -1.
long fewestMoves(const Case& current) {
    // These keep their memory from case to case. The queue has a spare slot.
    static std::vector<unsigned char> seen;
    static std::vector<Number> queue;
    seen.assign(current.states(), 0);
    if (queue.size() <= seen.size()) queue.resize(seen.size() + 1);

    Frontier frontier = {&seen[0], &queue[0]};
    frontier.visit(current.start(), true);
    const Number* head = &queue[0];
    for (long moves = 0; head < frontier.tail; ++moves) {
        for (const Number* levelEnd = frontier.tail; head < levelEnd; ++head) {
            if (current.isGoal(*head)) return moves;
            current.successors(*head, frontier);
        }
    }
    return -1;
}

int main() {
    std::ios::sync_with_stdio(false);
    Case current;
    while (std::cout && current.read()) {
        long moves = fewestMoves(current);
        if (moves < 0) std::cout << NO_ROUTE << '\n';
        else std::cout << moves + Case::FREE_MOVES << '\n';
    }
    if (std::cout.flush()) return 0;
    std::cerr << "error: cannot write the output\n";
    return 2;
}
