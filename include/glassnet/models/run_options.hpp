#pragma once

namespace glassnet {

/// The numbers in which a network in use multiplies. 16-bit integers are faster, and
/// change a score in its third digit.
enum class Precision { fp32, int16 };

/// How a model is to run. The plain path has nothing to choose, and ignores these.
struct RunOptions {
    int threads = 0;  ///< The caller's own included; 0 means one for each core.
    Precision precision = Precision::fp32;
};

}  // namespace glassnet
