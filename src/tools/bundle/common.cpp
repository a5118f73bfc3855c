#include <cstdlib>
#include <iostream>

// Stops on broken input. The answers so far are kept.
inline void require(bool valid) {
    if (valid) return;
    std::cout.flush();
    std::cerr << "error: bad input\n";
    std::exit(2);
}

// Stops if an answer could not be written.
inline void requireOutput() {
    if (std::cout) return;
    std::cerr << "error: cannot write the output\n";
    std::exit(2);
}

// Reads numbers from stdin, a block at a time.
class Reader {
public:
    Reader() : next(block), end(block) { block[0] = 0; }

    // Reads the next number, or returns false at the end of input.
    bool tryRead(Number& result) {
        int c = byte();
        while (isSpace(c)) c = byte();
        if (c < 0) return false;
        if (c == '+') c = byte();
        Number value = 0;
        do {
            // The largest number is 4294967295.
            Number digit = c - '0';
            require(digit < 10 && (value < 429496729 || (value == 429496729 && digit <= 5)));
            value = value * 10 + digit;
            c = byte();
        } while (c > ' ' || (c >= 0 && !isSpace(c)));
        result = value;
        return true;
    }

    Number atLeast(Number least) {
        Number value = 0;
        require(tryRead(value) && value >= least);
        return value;
    }

    // Appends count numbers to row.
    void append(Number count, Number least, std::vector<Number>& row) {
        for (; count > 0; --count) {
            // A short cut for the usual number: up to nine digits and a space. The NUL after the
            // block stops the loop, and anything unusual is read again with care.
            const char* at = next;
            Number value = 0;
            while (*at >= '0' && *at <= '9') value = value * 10 + (*at++ - '0');
            if ((*at == ' ' || *at == '\n') && at > next && at - next <= 9 && value >= least) {
                next = at + 1;
                row.push_back(value);
            } else {
                row.push_back(atLeast(least));
            }
        }
    }

private:
    // White space, or the Ctrl-Z that ends DOS files.
    static bool isSpace(int c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x1a; }

    // The next byte, or -1 at the end of input.
    int byte() { return next < end || refill() ? static_cast<unsigned char>(*next++) : -1; }

    // Waits for one byte, then takes only what has already arrived, in case a person is typing.
    // cin flushes cout first, so no answer is held back.
    bool refill() {
        if (!std::cin.get(block[0])) return false;
        next = block;
        end = block + 1 + std::cin.readsome(block + 1, sizeof block - 2);
        block[end - block] = 0;
        return true;
    }

    const char *next, *end;
    char block[1 << 16];
};

template <class Case>
void solve(const char* noRoute) {
    std::ios::sync_with_stdio(false);
    Reader reader;
    Case current;
    BfsCore bfs;
    while (current.read(reader)) {
        long moves = bfs.distance(current);
        if (moves < 0) std::cout << noRoute << '\n';
        else std::cout << moves + Case::FREE_MOVES << '\n';
        requireOutput();
    }
    std::cout.flush();
    requireOutput();
}
