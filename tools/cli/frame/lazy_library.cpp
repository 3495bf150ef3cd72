#include "lazy_library.hpp"

#include <dlfcn.h>

#include <string>

#include <glassnet/core/error.hpp>

namespace glassnet::cli {

void* find_function(const char* library, const char* name) {
    void* handle = dlopen(library, RTLD_LAZY);  // stays open until the program ends
    if (void* address = handle ? dlsym(handle, name) : nullptr) return address;
    throw Error(std::string("this needs ") + library + "; install it (" + dlerror() + ")");
}

}  // namespace glassnet::cli
