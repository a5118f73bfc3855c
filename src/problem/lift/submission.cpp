// A state is a floor. State 0 stands for any floor above the roof; no button leads in or out.
struct Case {
    static const int FREE_MOVES = 0;
    Number floors, from, to;
    std::vector<Number> jumps;

    bool read() {
        if (!tryRead(floors) || floors == 0) return false;
        require(floors <= 100000000UL);
        from = readAtLeast(1);
        to = readAtLeast(1);
        jumps.assign(1, 0);
        while (jumps.size() <= floors) jumps.push_back(readAtLeast(0));
        return true;
    }

    size_t states() const { return jumps.size(); }
    size_t start() const { return from <= floors ? from : 0; }
    bool isGoal(size_t at) const { return at == to || from == to; }

    void successors(size_t at, Bfs& bfs) const {
        if (jumps[at] <= floors - at) bfs.visit(at + jumps[at]);
        if (jumps[at] < at) bfs.visit(at - jumps[at]);
    }
};
