#include "commands/table.hpp"
#include "frame/heap.hpp"

int main(int argc, char** argv) {
    glassnet::cli::use_large_pages();
    return glassnet::cli::run_program(glassnet::cli::all_commands(), {argv + 1, argv + argc});
}
