// The one function that JavaScript calls: run(job, request).

#include <emscripten/bind.h>

#include <exception>
#include <map>
#include <new>
#include <string>

#include "jobs.hpp"

namespace glassnet::web {
namespace {

val failure(const char* why) {
    val answer = val::object();
    answer.set("error", std::string(why));
    return answer;
}

/// No exception may leave, so an error is an answer too.
val run(const std::string& job, const val& request) {
    static const std::map<std::string, val (*)(const val&)> jobs = {{"load", load},
                                                                    {"classify", classify},
                                                                    {"detect", detect},
                                                                    {"shrink", shrink},
                                                                    {"featureMaps", feature_maps},
                                                                    {"embed", embed},
                                                                    {"teach", teach},
                                                                    {"tryTaught", try_taught},
                                                                    {"taughtFile", taught_file},
                                                                    {"fool", fool},
                                                                    {"pass", pass},
                                                                    {"memory", memory}};
    try {
        return jobs.at(job)(request);
    } catch (const std::bad_alloc&) {
        return failure("the browser has too little memory for this");
    } catch (const std::exception& error) {
        return failure(error.what());
    }
}

}  // namespace

EMSCRIPTEN_BINDINGS(glassnet) { emscripten::function("run", run); }

}  // namespace glassnet::web
