#pragma once

#include <emscripten/val.h>

/// All that the page can ask for. A job takes one JavaScript object and gives one back; the
/// comments name their fields. A picture is an ImageData, and a precision "fp32" or "int16".
namespace glassnet::web {

using emscripten::val;

// models.cpp
val load(const val& request);  ///< name, bytes > kind, labels; a classifier's parts and taught

// look.cpp
val classify(const val& request);      ///< picture, precision > guesses, doubt
val detect(const val& request);        ///< picture, precision, minScore > detections
val feature_maps(const val& request);  ///< picture, precision, part, channels > maps, depth, window
val shrink(const val& request);        ///< picture, side > picture

// teach.cpp
val embed(const val& request);        ///< picture > fingerprint
val teach(const val& request);        ///< classes, examples > losses, places
val try_taught(const val& request);   ///< picture > guesses, doubt, place
val taught_file(const val& request);  ///< > bytes

// fool.cpp
val fool(const val& request);  ///< picture, target, limit, steps, report > the attack's outcome

// measure.cpp, for the benchmark and the tests
val pass(const val& request);    ///< precision > isa
val memory(const val& request);  ///< > used, reserved

}  // namespace glassnet::web
