#include <cstdlib>
#include <iostream>
#include <vector>

// A state, or a number of the input. It has 32 bits.
typedef unsigned Number;

// The reader, which is at the end of this file.
bool tryRead(Number& result);
Number readAtLeast(Number least);
void readRow(Number count, Number least, std::vector<Number>& row);
void require(bool valid);
