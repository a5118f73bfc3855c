// A state is 4 * cell + direction of arrival. The grid has a border of zeros, which are walls.
// S and T stand in that border; only the forbidden step back would lead out of S.
struct Case {
    static const int FREE_MOVES = 1;
    size_t width;
    std::vector<Number> cells;

    bool read() {
        Number side = 0;
        if (!tryRead(side)) return false;
        require(side >= 1 && side <= 10000);
        width = side + 2;
        cells.assign(width, 0);
        cells.push_back(readAtLeast(0));
        Number target = readAtLeast(1);
        for (Number row = 1; row <= side; ++row) {
            for (Number column = 1; column <= side; ++column) cells.push_back(readAtLeast(1));
            cells.push_back(row == side ? target : 0);
            cells.push_back(0);
        }
        cells.resize(width * width, 0);
        return true;
    }

    size_t states() const { return 4 * cells.size(); }
    size_t start() const { return 4 * (width + 1); }
    bool isGoal(size_t state) const { return state / 4 == width * (width - 1) - 1; }

    // Directions go clockwise from right, modulo 4.
    size_t neighbour(size_t cell, size_t direction) const {
        size_t step = direction % 2 ? width : 1;
        return direction % 4 < 2 ? cell + step : cell - step;
    }

    void successors(size_t state, Bfs& bfs) const {
        Number here = cells[state / 4], behind = cells[neighbour(state / 4, state + 2)];
        for (size_t turn = 3; turn <= 5; ++turn) {
            size_t direction = (state + turn) % 4, next = neighbour(state / 4, direction);
            Number value = cells[next];
            // Whether value divides here + behind, a sum that may not fit a Number.
            if (value != 0 && here % value == (value - behind % value) % value)
                bfs.visit(4 * next + direction);
        }
    }
};
