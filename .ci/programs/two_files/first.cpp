#include <cstdio>

#include "both_paths.hpp"

double gap_in_second_file();

int main() {
    const double first = gap_between_paths(1), second = gap_in_second_file();
    std::printf("The two paths differ by %g and %g.\n", first, second);
    return first < 1e-4 && second < 1e-4 ? 0 : 1;
}
