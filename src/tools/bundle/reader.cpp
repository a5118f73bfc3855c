// The reader takes stdin a block at a time. A NUL follows the bytes of the block.
char block[1 << 16];
const char* unread = block;
const char* blockEnd = block;

// Stops on broken input. The answers so far are kept.
void require(bool valid) {
    if (valid) return;
    std::cout.flush();
    std::cerr << "error: bad input\n";
    std::exit(2);
}

// Waits for one byte, then takes only what has already arrived, in case a person is typing.
// cin flushes cout first, so no answer is held back.
bool refill() {
    if (!std::cin.get(block[0])) return false;
    std::streamsize size = 1 + std::cin.readsome(block + 1, sizeof block - 2);
    block[size] = 0;
    unread = block;
    blockEnd = block + size;
    return true;
}

// The next byte, or -1 at the end of input.
inline int nextByte() {
    if (unread == blockEnd && !refill()) return -1;
    return static_cast<unsigned char>(*unread++);
}

// White space, or the Ctrl-Z that ends DOS files.
inline bool isSpace(int c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x1a; }

// Reads the next number, or returns false at the end of input.
bool tryRead(Number& result) {
    int c = nextByte();
    while (isSpace(c)) c = nextByte();
    if (c < 0) return false;
    if (c == '+') c = nextByte();
    Number value = 0;
    do {
        // The largest number is 4294967295.
        Number digit = c - '0';
        require(digit < 10 && (value < 429496729 || (value == 429496729 && digit <= 5)));
        value = value * 10 + digit;
        c = nextByte();
    } while (c > ' ' || (c >= 0 && !isSpace(c)));
    result = value;
    return true;
}

Number readAtLeast(Number least) {
    Number value = 0;
    require(tryRead(value) && value >= least);
    return value;
}

// Appends count numbers to row.
void readRow(Number count, Number least, std::vector<Number>& row) {
    for (; count > 0; --count) {
        // A short cut for the usual number: up to nine digits and a space. The NUL after the
        // block stops the loop, and anything unusual is read again with care.
        const char* at = unread;
        Number value = 0;
        while (*at >= '0' && *at <= '9') value = value * 10 + (*at++ - '0');
        if ((*at == ' ' || *at == '\n') && at > unread && at - unread <= 9 && value >= least) {
            unread = at + 1;
            row.push_back(value);
        } else {
            row.push_back(readAtLeast(least));
        }
    }
}
