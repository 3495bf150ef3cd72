#include "both_paths.hpp"

double gap_in_second_file() { return gap_between_paths(2); }
