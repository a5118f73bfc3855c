// The fewest presses from floor A to floor B. From floor i, the buttons go to i + K[i] and i - K[i].
// A state is a floor. State 0 stands for any floor above the roof; no button leads in or out.
struct Case {
    static const int FREE_MOVES = 0;
    Number floors, from, to;
    std::vector<Number> jumps;

    bool read() {
        if (!tryRead(floors) || floors == 0) return false;
        require(floors <= 100000000);
        from = readAtLeast(1);
        to = readAtLeast(1);
        jumps.assign(1, 0);
        readRow(floors, 0, jumps);
        return true;
    }

    std::size_t states() const { return jumps.size(); }
    Number start() const { return from <= floors ? from : 0; }
    bool isGoal(Number at) const { return at == to || from == to; }

    template <class Frontier>
    void successors(Number at, Frontier& frontier) const {
        if (jumps[at] <= floors - at) frontier.visit(at + jumps[at], true);
        if (jumps[at] < at) frontier.visit(at - jumps[at], true);
    }
};
