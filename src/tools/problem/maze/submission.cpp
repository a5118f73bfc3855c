// The fewest moves from S to T. Each number that we step on must divide the sum of the two before
// it, and no move may go straight back.
// A state is 4 * cell + direction of arrival. The grid has a border of zeros, which are walls.
// S and T stand in that border; only the forbidden step back would lead out of S.
struct Case {
    static const int FREE_MOVES = 1;
    int width;
    // What a move right, down, left or up adds to the index of a cell.
    int steps[4];
    std::vector<Number> cells;

    bool read() {
        Number side = 0;
        if (!tryRead(side)) return false;
        require(side >= 1 && side <= 10000);
        width = side + 2;
        steps[0] = 1, steps[1] = width, steps[2] = -1, steps[3] = -width;
        cells.assign(width, 0);
        cells.push_back(readAtLeast(0));
        Number target = readAtLeast(1);
        for (Number row = 1; row <= side; ++row) {
            readRow(side, 1, cells);
            cells.push_back(row == side ? target : 0);
            cells.push_back(0);
        }
        cells.resize(width * width, 0);
        return true;
    }

    std::size_t states() const { return 4 * cells.size(); }
    Number start() const { return 4 * (width + 1); }
    bool isGoal(Number state) const { return state / 4 == cells.size() - width - 1; }

    template <class Frontier>
    void successors(Number state, Frontier& frontier) const {
        Number cell = state / 4;
        Number heading = state % 4;
        Number here = cells[cell];
        Number behind = cells[cell - steps[heading]];
        // The directions go clockwise. Three quarter turns are a turn to the left, four go straight
        // on, and five are a turn to the right.
        for (Number quarterTurns = 3; quarterTurns <= 5; ++quarterTurns) {
            Number direction = (heading + quarterTurns) % 4;
            Number next = cell + steps[direction];
            frontier.visit(4 * next + direction, divides(cells[next], here, behind));
        }
    }

    // Whether value divides a + b. A wall divides nothing, and the sum may not fit a Number.
    static bool divides(Number value, Number a, Number b) {
        if (value == 0) return false;
        if (a + b >= a) return (a + b) % value == 0;
        return a % value == (value - b % value) % value;
    }
};
