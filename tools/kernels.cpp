// The kernels, compiled once for all of this project's programs. See fast/kernels/tables.hpp.
#include <glassnet/fast/kernels/targets.hpp>
